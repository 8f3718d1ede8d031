import { createContext, use } from 'react';
import type { Client, ConnectionStatus } from '@app/client';
import type { User } from '@app/protocol';

export interface Account {
  client: Client;
  user: User;
  status: ConnectionStatus;
  signOut: () => void;
  /** The app that we are mounted in, or the site around the widget, has signed this person in, and only it can sign them out. */
  isAppsSignIn: boolean;
  /** Why signing out failed. Only the server can end a cookie. */
  notSignedOut: Error | null;
}

export const AccountContext = createContext<Account | null>(null);

export function useAccount(): Account {
  const account = use(AccountContext);
  if (!account) throw new Error('Nobody is signed in at this part of the page.');
  return account;
}
