import { CONSOLE_PATH } from '../../shared/base.js';
import { tokenless } from '../../shared/site.js';

const RETURN_KEY = 'countersign.console.return';

export async function leaveForProvider(): Promise<void> {
  const { url } = await tokenless.auth.startOidc();
  sessionStorage.setItem(RETURN_KEY, location.pathname + location.search);
  location.assign(url);
}

/** Resolves with the page that the person first asked for. */
export async function returnFromProvider(): Promise<string> {
  await tokenless.auth.finishOidc({ query: location.search });
  const asked = sessionStorage.getItem(RETURN_KEY) ?? CONSOLE_PATH;
  sessionStorage.removeItem(RETURN_KEY);
  return asked;
}
