import { createHmac, randomBytes, type webcrypto } from 'node:crypto';
import { type JWTPayload, jwtVerify, SignJWT } from 'jose';
import type { Guest } from '@app/protocol';
import type { Identity } from '../credentials.js';
import { identityOf, refuseToken, rolesIn } from './claims.js';

/** The `issuer` of everyone whose token is signed with the deployment's secret, whatever its `iss` says. */
export const OWN_ISSUER = 'countersign';
export const GUEST_ISSUER = 'countersign:guest';
const GUEST_MS = 30 * 86_400_000;

/** Signs and checks JWTs with one HS256 key. */
export class Seal {
  private readonly key: Promise<webcrypto.CryptoKey>;

  constructor(secret: string | Buffer) {
    this.key = crypto.subtle.importKey('raw', Buffer.from(secret), { name: 'HMAC', hash: 'SHA-256' }, false, [
      'sign',
      'verify',
    ]);
  }

  async sign(claims: JWTPayload, expiresAt: Date): Promise<string> {
    return new SignJWT(claims)
      .setProtectedHeader({ alg: 'HS256', typ: 'JWT' })
      .setExpirationTime(expiresAt)
      .sign(await this.key);
  }

  async open(token: string): Promise<JWTPayload> {
    return (await jwtVerify(token, await this.key, { algorithms: ['HS256'] }).catch(refuseToken)).payload;
  }
}

/** What the deployment's secret signs. Each lesser use has a key of its own, so that none can pass for a token. */
export class Tokens {
  readonly oidcFlows: Seal;
  private readonly main: Seal;
  private readonly guests: Seal;

  constructor(secret: string) {
    const derived = (use: string): Seal => new Seal(createHmac('sha256', secret).update(use).digest());
    this.main = new Seal(secret);
    this.guests = derived('guests');
    this.oidcFlows = derived('oidc flows');
  }

  sign({ id, name, roles }: { id: string; name?: string; roles?: string[] }, lifetimeMs: number): Promise<string> {
    return this.main.sign({ sub: id, name, roles }, new Date(Date.now() + lifetimeMs));
  }

  async verify(token: string): Promise<Identity> {
    const payload = await this.main.open(token);
    return identityOf(token, payload, { issuer: OWN_ISSUER, roles: rolesIn(payload) });
  }

  async newGuest(): Promise<Guest> {
    const expiresAt = new Date(Date.now() + GUEST_MS);
    const claims = { iss: GUEST_ISSUER, sub: `guest_${randomBytes(16).toString('hex')}`, name: 'Guest' };
    return { token: await this.guests.sign(claims, expiresAt), expiresAt: expiresAt.toISOString() };
  }

  async verifyGuest(token: string): Promise<Identity> {
    return identityOf(token, await this.guests.open(token), { issuer: GUEST_ISSUER, roles: [] });
  }
}
