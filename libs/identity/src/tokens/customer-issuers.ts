import { createRemoteJWKSet, errors, jwtVerify, type JWTVerifyGetKey } from 'jose';
import type { Settings } from '@app/config';
import type { Log } from '@app/engine';
import { Refusal } from '@app/protocol';
import type { Identity } from '../credentials.js';
import { identityOf, refuseToken, unauthenticated } from './claims.js';

const PUBLIC_KEY_ALGORITHMS = [
  'RS256',
  'RS384',
  'RS512',
  'PS256',
  'PS384',
  'PS512',
  'ES256',
  'ES384',
  'ES512',
  'EdDSA',
  'Ed25519',
];

/** The ids of accounts and guests. A builder's code may look at `user.id` alone, so no other source may give one. */
export const OUR_IDS = /^(usr|guest)_[0-9a-f]{32}$/;

/** The `user.issuer` of the customers of an entry in `auth.customers`. */
export const customerIssuerOf = (issuer: string): string => `customer:${issuer}`;

export type Verifier = (token: string) => Promise<Identity>;

/** A key set that cannot be fetched says nothing about the token, so the client is told to try again. */
function keysAt(url: string, log: Log): JWTVerifyGetKey {
  const remote = createRemoteJWKSet(new URL(url));
  return (header, token) =>
    remote(header, token).catch((error: unknown) => {
      if (error instanceof errors.JWKSNoMatchingKey || error instanceof errors.JWKSMultipleMatchingKeys) throw error;
      log.warn({ err: error }, "A customer issuer's keys could not be fetched.");
      throw new Refusal('unavailable', "The token's issuer is not answering. Try again.", { retryAfterSeconds: 5 });
    });
}

/** By `iss`. Whatever a host application's token claims, it gives no roles. */
export function customerVerifiers(issuers: Settings['auth']['customers'], log: Log): Map<string, Verifier> {
  return new Map(
    issuers
      .filter((one) => !one.verify)
      .map(({ issuer, audience, secret = '', jwksUrl, idPrefix }): [string, Verifier] => {
        const key: JWTVerifyGetKey = jwksUrl ? keysAt(jwksUrl, log) : () => Buffer.from(secret);
        const options = { issuer, audience, algorithms: jwksUrl ? PUBLIC_KEY_ALGORITHMS : ['HS256'] };
        const verify: Verifier = async (token) => {
          const { payload } = await jwtVerify(token, key, options).catch((error: unknown) =>
            error instanceof Refusal ? Promise.reject(error) : refuseToken(error),
          );
          const identity = identityOf(token, payload, { issuer: customerIssuerOf(issuer), roles: [], idPrefix });
          if (OUR_IDS.test(identity.user.id))
            throw unauthenticated('The token\'s "sub" has a form that is kept for accounts and guests.');
          return identity;
        };
        return [issuer, verify];
      }),
  );
}
