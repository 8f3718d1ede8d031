import { createHash, randomBytes } from 'node:crypto';
import type { Settings } from '@app/config';
import type { User } from '@app/protocol';
import { type AccountRow, type CredentialRow, type LiveCredential, newId, type Sql, type Store } from '@app/store';

type Kind = CredentialRow['kind'];

export const LOCAL_ISSUER = 'local';

export const RESET_MS = 3_600_000;

export interface Identity {
  user: User;
  /** In milliseconds since the epoch. */
  expiresAt: number;
}

export const prefixOf = (kind: Kind): string => `cs_${kind}_`;

/** The secrets are 256 random bits, so a fast hash is enough. */
export const hashOf = (secret: string): string => createHash('sha256').update(secret).digest('base64url');

export const inMs = (ms: number): string => new Date(Date.now() + ms).toISOString();

export function userOf({ id, issuer, name, roles, email }: AccountRow): User {
  return { id, issuer, name, roles, claims: email ? { email } : {} };
}

/** A way of signing in that the config has dropped also ends the sign-ins and the keys that came from it. */
export function maySignIn({ issuer, disabled }: AccountRow, { auth }: Settings): boolean {
  return !disabled && (issuer === LOCAL_ISSUER ? auth.accounts : issuer === `oidc:${auth.oidc?.issuer}`);
}

export const pathOfInvitation = (secret: string): string => `/console#invitation=${secret}`;

/** A link is never made from a request's own address, which a stranger could choose. */
export const mailsLinks = ({ auth, notify, publicUrl }: Settings): boolean =>
  auth.accounts && !!notify.email && !!publicUrl;

export const isAccountIssuer = (issuer: string): boolean => issuer === LOCAL_ISSUER || issuer.startsWith('oidc:');

/** A key that an account made works only while that account could still make it. */
export function mayKeepKeys(account: AccountRow, settings: Settings): boolean {
  return account.roles.includes('admin') && maySignIn(account, settings);
}

export async function issue(
  store: Store,
  kind: Kind,
  fields: Partial<Pick<CredentialRow, 'accountId' | 'grant' | 'expiresAt'>>,
  sql?: Sql,
): Promise<{ secret: string; credential: CredentialRow }> {
  const secret = prefixOf(kind) + randomBytes(32).toString('base64url');
  const { accountId = null, grant = null, expiresAt = null } = fields;
  const credential = {
    id: newId('key'),
    kind,
    hash: hashOf(secret),
    accountId,
    grant,
    createdAt: inMs(0),
    expiresAt,
    revokedAt: null,
  };
  await store.credentials.add(credential, sql);
  return { secret, credential };
}

/** A secret of one kind is nothing as another. */
export async function findLive(store: Store, secret: string, ...kinds: Kind[]): Promise<LiveCredential | undefined> {
  const credential = await store.credentials.findLive(hashOf(secret));
  return credential && kinds.includes(credential.kind) ? credential : undefined;
}

export function expiryOf({ expiresAt }: CredentialRow): number {
  return expiresAt ? Date.parse(expiresAt) : Infinity;
}
