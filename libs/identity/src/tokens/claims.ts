import { base64url, errors, type JWTPayload } from 'jose';
import { z } from 'zod';
import { isTooDeep, type JsonObject, nameSchema, parseExact, Refusal, textSchema, toJson } from '@app/protocol';
import type { Identity } from '../credentials.js';

/** Many apps number their users. */
export const userIdSchema = z.union(
  [nameSchema, z.number().refine(Number.isInteger).transform(String)],
  'must be a short string or a whole number',
);

const claimsSchema = z.object({ sub: userIdSchema, exp: z.number(), name: textSchema(256).nullish() });
const rolesSchema = z.object({ roles: z.array(nameSchema).max(200).nullish() });

export const unauthenticated = (why: string): Refusal => new Refusal('unauthenticated', why);

/** A token that we did not sign. It may be the app's. */
export class UnknownToken extends Refusal {
  constructor() {
    super('unauthenticated', 'The token is not valid.');
  }
}

export function refuseToken(error: unknown): never {
  throw error instanceof errors.JWTExpired ? unauthenticated('The token has expired.') : new UnknownToken();
}

function parseClaims<Schema extends z.ZodType>(schema: Schema, payload: object): z.output<Schema> {
  const parsed = schema.safeParse(payload);
  if (parsed.success) return parsed.data;
  throw unauthenticated(`The token's "${String(parsed.error.issues[0]?.path[0])}" claim is missing or wrong.`);
}

export const rolesIn = (payload: JWTPayload): string[] => parseClaims(rolesSchema, payload).roles ?? [];

/** Read again from the token, since `jose` rounds a long number, such as an account's id. */
function exactClaimsOf(token: string): JsonObject {
  const json = new TextDecoder().decode(base64url.decode(token.split('.')[1] ?? ''));
  return toJson(parseExact(json)) as JsonObject;
}

/** For a token whose signature has been checked. The caller says which roles its source may give. */
export function identityOf(
  token: string,
  payload: JWTPayload,
  source: { issuer: string; roles: string[]; idPrefix?: string },
): Identity {
  if (isTooDeep(payload)) throw unauthenticated("The token's claims are nested too deeply.");
  const claims = exactClaimsOf(token);
  const { sub, exp, name } = parseClaims(claimsSchema, {
    ...payload,
    sub: typeof payload.sub === 'number' ? claims.sub : payload.sub,
  });
  const { issuer, roles, idPrefix = '' } = source;
  return {
    user: { id: idPrefix + sub, issuer, name: name || sub, roles, claims },
    expiresAt: exp * 1000,
  };
}
