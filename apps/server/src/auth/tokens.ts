import type { webcrypto } from 'node:crypto';
import { errors, jwtVerify, SignJWT } from 'jose';
import { z } from 'zod';
import { isTooDeep, type JsonObject, nameSchema, Refusal, textSchema, toJson, type User } from '@app/protocol';

/** The `issuer` of everyone whose token is signed with the deployment's secret, whatever its `iss` says. */
const ISSUER = 'countersign';

const claimsSchema = z.looseObject({
  sub: nameSchema,
  exp: z.number(),
  name: textSchema(256).nullish(),
  roles: z.array(nameSchema).max(200).nullish(),
});

export interface Identity {
  user: User;
  /** In milliseconds since the epoch. */
  expiresAt: number;
}

const unauthenticated = (why: string): Refusal => new Refusal('unauthenticated', why);

export class Tokens {
  private readonly key: Promise<webcrypto.CryptoKey>;

  constructor(secret: string) {
    const algorithm = { name: 'HMAC', hash: 'SHA-256' };
    this.key = crypto.subtle.importKey('raw', Buffer.from(secret), algorithm, false, ['sign', 'verify']);
  }

  async sign(
    { id, name, roles }: { id: string; name?: string; roles?: string[] },
    lifetimeMs: number,
  ): Promise<string> {
    return new SignJWT({ name, roles })
      .setProtectedHeader({ alg: 'HS256', typ: 'JWT' })
      .setSubject(id)
      .setExpirationTime(new Date(Date.now() + lifetimeMs))
      .sign(await this.key);
  }

  async verify(token: unknown): Promise<Identity> {
    if (typeof token !== 'string' || token === '') throw unauthenticated('Send a token.');
    const { payload } = await jwtVerify(token, await this.key, { algorithms: ['HS256'] }).catch((error: unknown) => {
      throw unauthenticated(error instanceof errors.JWTExpired ? 'The token has expired.' : 'The token is not valid.');
    });
    if (isTooDeep(payload)) throw unauthenticated("The token's claims are nested too deeply.");
    const parsed = claimsSchema.safeParse(payload);
    if (!parsed.success)
      throw unauthenticated(`The token's "${String(parsed.error.issues[0]?.path[0])}" claim is missing or wrong.`);
    const { sub: id, exp, name, roles } = parsed.data;
    const user = { id, issuer: ISSUER, name: name || id, roles: roles ?? [], claims: toJson(payload) as JsonObject };
    return { user, expiresAt: exp * 1000 };
  }
}
