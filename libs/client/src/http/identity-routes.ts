import type { Acceptance, Account, AccountChange, ApiKey, Erasure, ErasureQuery, Guest } from '@app/protocol';
import type { Invitation, MadeApiKey, NewAccount, NewApiKey, OidcFinish, OidcStart, Page } from '@app/protocol';
import type { PageQuery, SignIn, User } from '@app/protocol';
import { withQuery } from './http.js';
import { path, Routes } from './routes.js';

/** All but `guest` work through a cookie, and so only from the server's own pages. */
export class AuthRoutes extends Routes {
  signIn(signIn: SignIn): Promise<User> {
    return this.http.send('POST', '/v1/auth/sign-in', signIn);
  }

  signOut(): Promise<void> {
    return this.http.send('POST', '/v1/auth/sign-out');
  }

  /** Uses an invitation, or the first admin's link, and signs in. */
  accept(acceptance: Acceptance): Promise<User> {
    return this.http.send('POST', '/v1/auth/accept', acceptance);
  }

  startOidc(): Promise<OidcStart> {
    return this.http.send('POST', '/v1/auth/oidc/start');
  }

  finishOidc(finish: OidcFinish): Promise<User> {
    return this.http.send('POST', '/v1/auth/oidc/finish', finish);
  }

  guest(): Promise<Guest> {
    return this.http.send('POST', '/v1/auth/guest');
  }
}

export class UserRoutes extends Routes {
  list(query?: Partial<PageQuery>): Promise<Page<Account>> {
    return this.http.get('/v1/users', query);
  }

  invite(account: NewAccount): Promise<Invitation> {
    return this.http.send('POST', '/v1/users', account);
  }

  /** A new link, for someone who has lost theirs or their password. */
  inviteAgain(id: string): Promise<Invitation> {
    return this.http.send('POST', path`/v1/users/${id}/invitations`);
  }

  change(id: string, change: AccountChange): Promise<Account> {
    return this.http.send('PATCH', path`/v1/users/${id}`, change);
  }

  /** Erases the sessions of any user, with or without an account. */
  eraseData(id: string, query: ErasureQuery = {}): Promise<Erasure> {
    return this.http.send('DELETE', withQuery(path`/v1/users/${id}/data`, query));
  }
}

export class KeyRoutes extends Routes {
  list(query?: Partial<PageQuery>): Promise<Page<ApiKey>> {
    return this.http.get('/v1/keys', query);
  }

  create(key: NewApiKey): Promise<MadeApiKey> {
    return this.http.send('POST', '/v1/keys', key);
  }

  revoke(id: string): Promise<ApiKey> {
    return this.http.send('DELETE', path`/v1/keys/${id}`);
  }
}
