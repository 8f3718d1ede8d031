import { administer, type Runtime } from '@app/engine';
import { allItems, type User } from '@app/protocol';
import type { AccountRow } from '@app/store';
import { issue, maySignIn, pathOfInvitation, RESET_MS, userOf } from './credentials.js';

/** The staff accounts, as notifications need them. Disabled ones are left out, and invited ones are not. */
export class StaffDirectory {
  constructor(private readonly runtime: Runtime) {}

  async withEmail(email: string): Promise<User[]> {
    return this.usersOf(await this.runtime.store.accounts.withEmail(email));
  }

  async wantingMail(): Promise<User[]> {
    const all = await allItems((cursor) => this.runtime.store.accounts.list({ cursor, limit: 500 }));
    return this.usersOf(all.filter(({ email, wantsMail }) => email && wantsMail !== false));
  }

  /**
   * Makes the link for a mail only as it is sent, so that no secret waits in a queue. An invitation's ends with the one that
   * the admin was shown. Undefined if its time is over, or the invitation has been used or replaced.
   */
  async linkFor(
    accountId: string,
    purpose: 'invitation' | 'reset',
    askedAt: string,
  ): Promise<{ path: string; expiresAt: string; hasPassword: boolean } | undefined> {
    const { store, settings } = this.runtime;
    const account = await store.accounts.find(accountId);
    if (!account || !maySignIn(account, settings)) return undefined;
    return administer(this.runtime, async (sql) => {
      const end = await store.credentials.invitationEnd(accountId, askedAt, sql);
      const endMs = Math.min(Date.parse(end ?? ''), purpose === 'reset' ? Date.parse(askedAt) + RESET_MS : Infinity);
      if (!end || endMs <= Date.now()) return undefined;
      const expiresAt = new Date(endMs).toISOString();
      const { secret } = await issue(store, 'invitation', { accountId, expiresAt }, sql);
      return { path: pathOfInvitation(secret), expiresAt, hasPassword: account.passwordHash !== null };
    });
  }

  private usersOf(accounts: AccountRow[]): User[] {
    return accounts.filter((account) => maySignIn(account, this.runtime.settings)).map(userOf);
  }
}
