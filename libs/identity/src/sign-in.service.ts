import { administer, recountVotesOf, type Runtime, TakeoverService } from '@app/engine';
import { type Acceptance, type Invitee, type Link, mailboxOf, Refusal, type Reset, type SignIn } from '@app/protocol';
import type { AccountRow, LiveCredential, SharedRateLimiter } from '@app/store';
import { about, recordAccess } from './account-events.js';
import { newAccount } from './account.service.js';
import { type Identity, expiryOf, findLive, hashOf, inMs, issue, LOCAL_ISSUER, maySignIn } from './credentials.js';
import { mailsLinks, RESET_MS, userOf } from './credentials.js';
import { hashPassword, isPassword } from './passwords.js';

const SIGNED_IN_MS = 12 * 3_600_000;
const WINDOW_SECONDS = 15 * 60;
const ATTEMPTS_PER_EMAIL = 10;
const ATTEMPTS_PER_ADDRESS = 100;
const RESETS_PER_EMAIL = 3;

/** `secret` goes into the cookie. */
export type SignedIn = Identity & { secret: string };

export interface ProvidedPerson {
  subject: string;
  email: string | null;
  name: string;
  groups: string[];
}

const deadLink = (): Refusal => new Refusal('not_found', 'This link has been used or has expired. Ask for a new one.');

async function throttle(limiter: SharedRateLimiter, ...key: string[]): Promise<void> {
  const retryAfterSeconds = await limiter.take(...key);
  if (retryAfterSeconds === 0) return;
  throw new Refusal('rate_limited', `Too many attempts. Try again in ${Math.ceil(retryAfterSeconds / 60)} min.`, {
    retryAfterSeconds,
  });
}

/** How staff get a cookie. */
export class SignInService {
  private readonly byEmail: SharedRateLimiter;
  private readonly resets: SharedRateLimiter;
  private readonly byAddress: SharedRateLimiter;

  constructor(private readonly runtime: Runtime) {
    this.byEmail = runtime.store.rateLimits.limiter('email', ATTEMPTS_PER_EMAIL, WINDOW_SECONDS);
    this.resets = runtime.store.rateLimits.limiter('reset', RESETS_PER_EMAIL, WINDOW_SECONDS);
    this.byAddress = runtime.store.rateLimits.limiter('address', ATTEMPTS_PER_ADDRESS, WINDOW_SECONDS);
  }

  /** Counts a request from someone who has no identity yet. Staff and guests are counted apart. */
  admitStranger(as: 'staff' | 'guest', address: string): Promise<void> {
    return throttle(this.byAddress, as, address);
  }

  async withPassword({ email, password }: SignIn): Promise<SignedIn> {
    await throttle(this.byEmail, mailboxOf(email));
    const account = await this.runtime.store.accounts.findByAddress(LOCAL_ISSUER, email);
    if (
      !(await isPassword(password, account?.passwordHash)) ||
      !account ||
      !maySignIn(account, this.runtime.settings)
    ) {
      this.runtime.log.warn({ accountId: account?.id }, 'A sign-in was refused.');
      throw new Refusal('unauthenticated', 'The email or the password is wrong, or the account is disabled.');
    }
    await this.byEmail.reset(mailboxOf(email));
    return this.open(account);
  }

  /** The outbox mails the link. The caller is not told whether there is such an account. */
  async askForReset({ email }: Reset): Promise<void> {
    const { store, settings } = this.runtime;
    if (!mailsLinks(settings)) throw new Refusal('conflict', 'This server mails no links. Ask an admin for a new one.');
    await throttle(this.resets, mailboxOf(email));
    await administer(
      this.runtime,
      async (sql) => {
        const account = await store.accounts.findByAddress(LOCAL_ISSUER, email, sql);
        if (!account || account.disabled) return undefined;
        // Nobody gets this secret. While it is unused, the outbox may make the one that it mails.
        await issue(store, 'invitation', { accountId: account.id, expiresAt: inMs(RESET_MS) }, sql);
        return account;
      },
      (draft, account) => {
        if (account) draft.emit('account.reset_asked', about(account));
      },
    );
  }

  /** Refuses a link that would not work, and uses none up. */
  async inviteeOf({ invitation }: Link): Promise<Invitee> {
    const { account } = await this.liveLink(invitation);
    return { email: account?.email ?? null, hasPassword: !!account?.passwordHash };
  }

  async withLink({ invitation, password, name, email }: Acceptance): Promise<SignedIn> {
    const { store } = this.runtime;
    const link = await this.liveLink(invitation);
    const passwordHash = await hashPassword(password);
    const account =
      link.kind === 'setup'
        ? await this.firstAdmin(email, name, passwordHash)
        : await store.accounts.accept(link.id, passwordHash, name);
    if (!account) throw deadLink();
    await this.byEmail.reset(mailboxOf(account.subject));
    return this.open(account);
  }

  /** The account is found by the provider's `sub`, never by its email, which another source may also claim. */
  async fromProvider({ groups, ...person }: ProvidedPerson): Promise<SignedIn> {
    const { store, settings } = this.runtime;
    const { oidc } = settings.auth;
    const issuer = `oidc:${oidc?.issuer}`;
    const roles = [...new Set(groups.flatMap((group) => oidc?.roles.get(group) ?? []))];
    const [, account] = await administer(
      this.runtime,
      async (sql) => {
        const known = await store.accounts.findBySubject(issuer, person.subject, sql);
        // Mirrored even with no roles, so that their other sign-ins lose them too.
        if (!known && roles.length === 0) return [];
        return [known, await store.accounts.mirror(newAccount({ issuer, ...person, roles }), sql)];
      },
      (draft, [before, after]) => recordAccess(draft, before, after),
    );
    if (account) {
      await recountVotesOf(this.runtime, account);
      await new TakeoverService(this.runtime).followAccount(account);
    }
    if (!account || roles.length === 0) throw new Refusal('forbidden', 'None of your groups gives a role here.');
    if (account.disabled) throw new Refusal('forbidden', 'This account is disabled.');
    return this.open(account);
  }

  /** With the account's roles as they are now. */
  async identify(secret: string): Promise<Identity> {
    const cookie = await findLive(this.runtime.store, secret, 'cookie');
    if (!cookie?.account || !maySignIn(cookie.account, this.runtime.settings))
      throw new Refusal('unauthenticated', 'Sign in again.');
    return { user: userOf(cookie.account), expiresAt: expiryOf(cookie) };
  }

  signOut(secret: string): Promise<void> {
    return this.runtime.store.credentials.removeCookie(hashOf(secret));
  }

  private async liveLink(secret: string): Promise<LiveCredential> {
    const { store, settings } = this.runtime;
    const link = settings.auth.accounts ? await findLive(store, secret, 'invitation', 'setup') : undefined;
    if (!link) throw deadLink();
    return link;
  }

  private async firstAdmin(
    email: string | undefined,
    name: string | undefined,
    passwordHash: string,
  ): Promise<AccountRow | undefined> {
    if (!email) throw new Refusal('invalid', 'email: the first admin needs one.', { field: 'email' });
    const { accounts } = this.runtime.store;
    const account = newAccount({
      issuer: LOCAL_ISSUER,
      subject: email,
      email,
      name: name ?? email,
      roles: ['admin', 'operator', 'reviewer'],
    });
    const added = await administer(
      this.runtime,
      (sql) => accounts.addFirstAdmin({ ...account, passwordHash }, sql),
      (draft, first) => recordAccess(draft, undefined, first),
    );
    if (added || (await accounts.hasAdmin())) return added;
    throw new Refusal('conflict', 'That email has an account already. Use another.', { field: 'email' });
  }

  private async open(account: AccountRow): Promise<SignedIn> {
    const { secret, credential } = await issue(this.runtime.store, 'cookie', {
      accountId: account.id,
      expiresAt: inMs(SIGNED_IN_MS),
    });
    this.runtime.log.info({ accountId: account.id }, 'Someone signed in.');
    return { user: userOf(account), expiresAt: expiryOf(credential), secret };
  }
}
