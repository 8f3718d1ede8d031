import { administer, recountVotesOf, requireRole, type Runtime } from '@app/engine';
import type { ApiKey, MadeApiKey, NewApiKey, Page, PageQuery, ReasonQuery, User } from '@app/protocol';
import { emailOf, mapPage, personOf, Refusal } from '@app/protocol';
import type { CredentialRow } from '@app/store';
import { expiryOf, findLive, type Identity, issue, mayKeepKeys, prefixOf } from './credentials.js';

function grantOf({ id, grant }: Pick<CredentialRow, 'id' | 'grant'>): NonNullable<CredentialRow['grant']> {
  if (!grant) throw new Error(`${id} is not a key.`);
  return grant;
}

function keyView(key: CredentialRow, isSuspended = false): ApiKey {
  const { id, createdAt, expiresAt, revokedAt } = key;
  const { label, roles, by } = grantOf(key);
  const ending = revokedAt ? 'revoked' : expiryOf(key) <= Date.now() ? 'expired' : undefined;
  return {
    id,
    label,
    roles,
    by,
    status: ending ?? (isSuspended ? 'suspended' : 'active'),
    createdAt,
    expiresAt,
    revokedAt,
  };
}

/** API keys. A key is the person who made it, with roles of its own, so the two can never be two votes. */
export class KeyService {
  constructor(private readonly runtime: Runtime) {}

  async list(user: User, page: PageQuery): Promise<Page<ApiKey>> {
    requireRole(user, 'admin');
    const { store, settings } = this.runtime;
    const keys = await store.credentials.listKeys(page);
    const makers = await store.accounts.pick(keys.items.flatMap(({ accountId }) => accountId ?? []));
    return mapPage(keys, (key) =>
      keyView(
        key,
        makers.some((maker) => maker.id === key.accountId && !mayKeepKeys(maker, settings)),
      ),
    );
  }

  async create(user: User, { label, roles, expiresAt: until, clientId, reason }: NewApiKey): Promise<MadeApiKey> {
    requireRole(user, 'admin');
    const { store, log } = this.runtime;
    if (user.keyId)
      throw new Refusal('forbidden', 'A key cannot make keys, which would outlive it. Sign in to make one.');
    if (until && Date.parse(until) <= Date.now())
      throw new Refusal('invalid', 'expiresAt: must be in the future.', {
        field: 'expiresAt',
      });
    const account = await store.accounts.find(user.id);
    const fields = {
      accountId: account?.issuer === user.issuer ? account.id : null,
      grant: { label, roles, by: personOf(user), email: emailOf(user), clientId },
      expiresAt: until && new Date(until).toISOString(),
    };
    const { secret, credential } = await administer(
      this.runtime,
      async (sql) => ({
        lost: clientId ? await store.credentials.revokeMadeWith(user, clientId, sql) : [],
        ...(await issue(store, 'key', fields, sql)),
      }),
      (draft, { lost, credential: { id, expiresAt } }) => {
        const { by } = fields.grant;
        for (const key of lost) {
          const grant = grantOf(key);
          draft.emit('key.revoked', {
            keyId: key.id,
            label: grant.label,
            roles: grant.roles,
            by,
            reason: 'The request that made it was repeated.',
          });
        }
        draft.emit('key.made', { keyId: id, label, roles, by, expiresAt, reason });
      },
    );
    log.info({ keyId: credential.id, roles, by: user.id }, 'A key was made.');
    return { ...keyView(credential), key: secret };
  }

  async revoke(user: User, id: string, { reason }: ReasonQuery = {}): Promise<ApiKey> {
    requireRole(user, 'admin');
    const { label, roles } = grantOf(await this.find(id));
    await administer(
      this.runtime,
      (sql) => this.runtime.store.credentials.revoke(id, sql),
      (draft, wasLive) => {
        if (wasLive) draft.emit('key.revoked', { keyId: id, label, roles, by: personOf(user), reason });
      },
    );
    this.runtime.log.info({ keyId: id, by: user.id }, 'A key was revoked.');
    const revoked = keyView(await this.find(id));
    await recountVotesOf(this.runtime, revoked.by);
    return revoked;
  }

  looksLikeKey(token: string): boolean {
    return token.startsWith(prefixOf('key'));
  }

  async identify(secret: string): Promise<Identity> {
    const { store, settings } = this.runtime;
    const key = await findLive(store, secret, 'key');
    const maker = key?.account;
    if (!key?.grant || (maker && !mayKeepKeys(maker, settings))) {
      throw new Refusal(
        'unauthenticated',
        'The key is unknown, revoked or expired, or its maker is no longer an admin.',
      );
    }
    const { by, label, roles, email = maker?.email } = key.grant;
    return {
      user: { ...by, name: `${label} (a key of ${by.name})`, roles, claims: email ? { email } : {}, keyId: key.id },
      expiresAt: expiryOf(key),
    };
  }

  private async find(id: string): Promise<CredentialRow> {
    const key = await this.runtime.store.credentials.findKey(id);
    if (!key) throw new Refusal('not_found', 'There is no such key.');
    return key;
  }
}
