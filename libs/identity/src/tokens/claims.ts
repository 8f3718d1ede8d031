import { base64url, errors, type JWTPayload } from 'jose';
import { z } from 'zod';
import { isTooDeep, type JsonObject, nameSchema, parseExact, Refusal, textSchema, toJson } from '@app/protocol';
import type { Identity } from '../credentials.js';

const claimsSchema = z.object({ sub: nameSchema, exp: z.number(), name: textSchema(256).nullish() });
const rolesSchema = z.object({ roles: z.array(nameSchema).max(200).nullish() });

export const unauthenticated = (why: string): Refusal => new Refusal('unauthenticated', why);

export function refuseToken(error: unknown): never {
  throw unauthenticated(error instanceof errors.JWTExpired ? 'The token has expired.' : 'The token is not valid.');
}

function parseClaims<Schema extends z.ZodType>(schema: Schema, payload: JWTPayload): z.output<Schema> {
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
  const { sub, exp, name } = parseClaims(claimsSchema, payload);
  const { issuer, roles, idPrefix = '' } = source;
  return {
    user: { id: idPrefix + sub, issuer, name: name || sub, roles, claims: exactClaimsOf(token) },
    expiresAt: exp * 1000,
  };
}
