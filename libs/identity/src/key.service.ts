import { recountVotesOf, requireRole, type Runtime } from '@app/engine';
import type { ApiKey, MadeApiKey, NewApiKey, Page, PageQuery, User } from '@app/protocol';
import { mapPage, personOf, Refusal } from '@app/protocol';
import type { CredentialRow } from '@app/store';
import { expiryOf, findLive, type Identity, issue, mayKeepKeys, prefixOf } from './credentials.js';

/** An offset can carry a time past this, where its ISO form is no longer one that Postgres reads. */
const LATEST_EXPIRY = Date.parse('9999-12-31T23:59:59.999Z');

function keyView({ id, grant, createdAt, expiresAt, revokedAt }: CredentialRow): ApiKey {
  if (!grant) throw new Error(`${id} is not a key.`);
  return { id, ...grant, createdAt, expiresAt, revokedAt };
}

/** API keys. A key is the person who made it, with roles of its own, so the two can never be two votes. */
export class KeyService {
  constructor(private readonly runtime: Runtime) {}

  async list(user: User, page: PageQuery): Promise<Page<ApiKey>> {
    requireRole(user, 'admin');
    return mapPage(await this.runtime.store.credentials.listKeys(page), keyView);
  }

  async create(user: User, { label, roles, expiresAt: until }: NewApiKey): Promise<MadeApiKey> {
    requireRole(user, 'admin');
    const { store, log } = this.runtime;
    if (user.keyId)
      throw new Refusal('forbidden', 'A key cannot make keys, which would outlive it. Sign in to make one.');
    if (until && (Date.parse(until) <= Date.now() || Date.parse(until) > LATEST_EXPIRY))
      throw new Refusal('invalid', 'expiresAt: must be in the future, and before the year 10000.', {
        field: 'expiresAt',
      });
    const account = await store.accounts.find(user.id);
    const { secret, credential } = await issue(store, 'key', {
      accountId: account?.issuer === user.issuer ? account.id : null,
      grant: { label, roles, by: personOf(user) },
      expiresAt: until && new Date(until).toISOString(),
    });
    log.info({ keyId: credential.id, roles, by: user.id }, 'A key was made.');
    return { ...keyView(credential), key: secret };
  }

  async revoke(user: User, id: string): Promise<ApiKey> {
    requireRole(user, 'admin');
    const key = await this.runtime.store.credentials.revokeKey(id);
    if (!key) throw new Refusal('not_found', 'There is no such key.');
    this.runtime.log.info({ keyId: id, by: user.id }, 'A key was revoked.');
    const revoked = keyView(key);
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
    const { by, label, roles } = key.grant;
    return {
      user: { ...by, name: `${label} (a key of ${by.name})`, roles, claims: {}, keyId: key.id },
      expiresAt: expiryOf(key),
    };
  }
}
