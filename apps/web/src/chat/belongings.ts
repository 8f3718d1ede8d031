import { browserStorage, type Customer, parseStored } from '@app/client';
import { isCustomer, signOuts } from '../shared/auth/sign-outs.js';
import { STORAGE_NAME, tabText } from '../shared/storage.js';
import { host } from './host.js';

/** What this browser keeps for each customer: drafts, unsent messages, and where they were. */
export const belongings = browserStorage(STORAGE_NAME);

const KEY = `${STORAGE_NAME}.chat.customer`;

const BY_COOKIE = `${STORAGE_NAME}.chat.by-cookie`;

signOuts.chat.subscribe((customer) => void belongings.forget(customer));

/** Who was last signed in to the chat in this tab, on this page or an earlier one. */
const lastCustomer = (): Customer | undefined => parseStored(tabText.get(KEY), isCustomer);

export const isGuest = ({ issuer }: Customer): boolean => issuer === 'countersign:guest';

// A guest is not the host's to sign out. Other tabs follow only where the host had given this page a token, since a page
// may say null merely while it finds out who is there.
host?.on('sign-out', () => {
  const last = lastCustomer();
  if (!last || isGuest(last)) return;
  if (host?.visitor.kind === 'customer') signOuts.chat.announce(last);
  else void belongings.forget(last);
});

/** An app signs its customer out by dropping its cookie, often on another of its pages. */
export function noteCookie(person: string | null): void {
  if (person !== null) return tabText.set(BY_COOKIE, person);
  const last = lastCustomer();
  if (last?.id === tabText.get(BY_COOKIE)) void belongings.forget(last);
  tabText.remove(BY_COOKIE);
}

/** Someone who takes a tab over ends the last customer's use of it, as a sign-out would have. */
export function takeTab({ issuer, id }: Customer): void {
  const last = lastCustomer();
  if (last && (last.issuer !== issuer || last.id !== id)) void belongings.forget(last);
  tabText.set(KEY, JSON.stringify({ issuer, id }));
}
