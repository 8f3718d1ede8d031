import { isDeepStrictEqual } from 'node:util';
import { administer, recountVotesOf, requireRole, type Runtime } from '@app/engine';
import type { Account, AccountChange, Invitation, NewAccount, Page, PageQuery, Preferences, User } from '@app/protocol';
import { mapPage, Refusal } from '@app/protocol';
import { type AccountRow, newId } from '@app/store';
import { about, recordAccess } from './account-events.js';
import { inMs, issue, LOCAL_ISSUER, mailsLinks, pathOfInvitation } from './credentials.js';

const INVITATION_MS = 7 * 86_400_000;
const SETUP_MS = 86_400_000;

export function newAccount(fields: Pick<AccountRow, 'issuer' | 'subject' | 'email' | 'name' | 'roles'>): AccountRow {
  return { id: newId('usr'), ...fields, passwordHash: null, disabled: false, createdAt: inMs(0) };
}

function accountView(account: AccountRow): Account {
  const { id, issuer, email, name, roles, passwordHash, disabled, wantsMail, createdAt } = account;
  const status = disabled ? 'disabled' : issuer === LOCAL_ISSUER && !passwordHash ? 'invited' : 'active';
  return { id, issuer, email, name, roles, status, wantsMail: wantsMail !== false, createdAt };
}

/** What admins do with staff accounts. */
export class AccountService {
  constructor(private readonly runtime: Runtime) {}

  /** The path of a one-time link that makes the first admin. Undefined once there is one. */
  async setupPath(): Promise<string | undefined> {
    const { store, settings } = this.runtime;
    if (!settings.auth.accounts || (await store.accounts.hasAdmin())) return undefined;
    return `/console#setup=${(await issue(store, 'setup', { expiresAt: inMs(SETUP_MS) })).secret}`;
  }

  async list(user: User, page: PageQuery): Promise<Page<Account>> {
    requireRole(user, 'admin');
    return mapPage(await this.runtime.store.accounts.list(page), accountView);
  }

  async invite(user: User, { email, name = email, roles, reason }: NewAccount): Promise<Invitation> {
    requireRole(user, 'admin');
    this.requireAccounts();
    const wanted = newAccount({ issuer: LOCAL_ISSUER, subject: email, email, name, roles });
    const account = await administer(
      this.runtime,
      (sql) => this.runtime.store.accounts.add(wanted, sql),
      (draft, added) => recordAccess(draft, undefined, added, { by: user, reason }),
    );
    if (!account)
      throw new Refusal('conflict', 'That email has an account already. It can be given a new link.', {
        field: 'email',
      });
    return this.invitationTo(account, user);
  }

  /** Also the way to a new password. The old one works until the link is used. */
  async inviteAgain(user: User, id: string): Promise<Invitation> {
    const account = await this.find(user, id);
    this.requireAccounts();
    if (account.issuer !== LOCAL_ISSUER)
      throw new Refusal('conflict', 'This account signs in at the identity provider.');
    if (account.disabled) throw new Refusal('conflict', 'Enable the account first.');
    return this.invitationTo(account, user);
  }

  async change(user: User, id: string, change: AccountChange): Promise<Account> {
    const { issuer, subject } = await this.find(user, id);
    const { roles, rolesWere, disabled, reason } = change;
    if (roles && issuer !== LOCAL_ISSUER)
      throw new Refusal('conflict', "This account's roles come from its groups at the identity provider.");
    if (id === user.id && issuer === user.issuer && (disabled || (roles && !roles.includes('admin')))) {
      throw new Refusal('conflict', 'You cannot lock yourself out. Ask another admin.');
    }
    const { accounts } = this.runtime.store;
    const [, changed] = await administer(
      this.runtime,
      async (sql) => [await accounts.findBySubject(issuer, subject, sql), await accounts.change(id, change, sql)],
      (draft, [before, after]) => {
        if (before && rolesWere && !isDeepStrictEqual(before.roles.toSorted(), rolesWere.toSorted()))
          throw new Refusal(
            'conflict',
            `Their roles have changed meanwhile, to: ${before.roles.join(', ') || 'none'}. Nothing was saved.`,
          );
        recordAccess(draft, before, after, { by: user, reason });
      },
    );
    if (!changed) throw new Refusal('not_found', 'There is no such account.');
    this.runtime.log.info({ accountId: id, roles, disabled, by: user.id }, 'An account was changed.');
    await recountVotesOf(this.runtime, changed);
    return accountView(changed);
  }

  async own(user: User): Promise<Account> {
    const account = await this.runtime.store.accounts.find(user.id);
    if (account?.issuer !== user.issuer) throw new Refusal('not_found', 'You have no staff account here.');
    return accountView(account);
  }

  async prefer(user: User, { wantsMail }: Preferences): Promise<Account> {
    const { store } = this.runtime;
    await store.accounts.change((await this.own(user)).id, { wantsMail }, store.database);
    return this.own(user);
  }

  private requireAccounts(): void {
    if (!this.runtime.settings.auth.accounts)
      throw new Refusal('conflict', 'Password accounts are off: see auth.accounts in the config.');
  }

  private async find(user: User, id: string): Promise<AccountRow> {
    requireRole(user, 'admin');
    const account = await this.runtime.store.accounts.find(id);
    if (!account) throw new Refusal('not_found', 'There is no such account.');
    return account;
  }

  private async invitationTo(account: AccountRow, by: User): Promise<Invitation> {
    const expiresAt = inMs(INVITATION_MS);
    const { secret } = await administer(
      this.runtime,
      async (sql) => {
        await this.runtime.store.credentials.removeInvitations(account.id, sql);
        return issue(this.runtime.store, 'invitation', { accountId: account.id, expiresAt }, sql);
      },
      (draft) => draft.emit('account.link_made', about(account, by)),
    );
    this.runtime.log.info({ accountId: account.id, roles: account.roles, by: by.id }, 'An invitation was made.');
    return {
      account: accountView(account),
      path: pathOfInvitation(secret),
      isMailed: mailsLinks(this.runtime.settings),
      expiresAt,
    };
  }
}
