import { STORAGE_NAME } from '../storage.js';

/** All of a browser's tabs share one cookie, so a sign-in or a sign-out in one changes whom the others act as. */
const channel = new BroadcastChannel(`${STORAGE_NAME}.cookie`);

export const announceCookie = (): void => channel.postMessage('changed');

/** Hears only of other tabs. Returns the function that stops listening. */
export function onCookieChange(listener: () => void): () => void {
  channel.addEventListener('message', listener);
  return () => channel.removeEventListener('message', listener);
}
