import { readFileSync, statSync } from 'node:fs';
import { printNote } from './print.js';

export const ENV_FILE = '.env';

/** The variables as they were before the file was read. */
export const REAL_ENVIRONMENT: NodeJS.ProcessEnv = { ...process.env };

/** Sets those of its variables that are not set. A folder of that name is someone's Python environment. */
export async function loadEnvFile(): Promise<void> {
  if (!statSync(ENV_FILE, { throwIfNoEntry: false })?.isFile()) return;
  const [{ parse }, { legacyHookDecode }] = await Promise.all([
    import('dotenv'),
    import('@exodus/bytes/encoding-lite.js'),
  ]);
  try {
    for (const [name, value] of Object.entries(parse(legacyHookDecode(readFileSync(ENV_FILE)))))
      process.env[name] ??= value;
  } catch (error) {
    // It may be meant for Compose or systemd alone, which have then set its variables.
    printNote(`${ENV_FILE} could not be read, and is ignored: ${String(error)}`);
  }
}
