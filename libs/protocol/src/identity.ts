import { z } from 'zod';
import { nameSchema, objectSchema } from './json.js';

export const userSchema = z
  .object({
    id: z.string(),
    issuer: z.string(),
    name: z.string(),
    roles: z.array(z.string()),
    claims: objectSchema,
    keyId: z.string().optional().describe('Set when an API key acts for this user.'),
  })
  .meta({ id: 'User' });
export type User = z.infer<typeof userSchema>;

/** Who did something, as it is kept on a record. */
export const personSchema = userSchema.pick({ id: true, issuer: true, name: true });
export type Person = z.infer<typeof personSchema>;

export function personOf({ id, issuer, name }: Person): Person {
  return { id, issuer, name };
}

export function emailOf({ claims: { email } }: Pick<User, 'claims'>): string | undefined {
  return typeof email === 'string' && email ? email : undefined;
}

/** Someone who has both a token and an account is one person, if the two have one email. */
export function hasEmailOf(user: User, other: { issuer: string; email?: string }): boolean {
  const email = emailOf(user)?.toLowerCase();
  return email !== undefined && other.issuer !== user.issuer && other.email?.toLowerCase() === email;
}

/** Whether they are the session's customer, under that identity or another. */
export function isCustomerOf(user: User, session: { user: User }): boolean {
  return (
    isSamePerson(user, session.user) || hasEmailOf(user, { issuer: session.user.issuer, email: emailOf(session.user) })
  );
}

export function isSamePerson(one: Omit<Person, 'name'>, other: Omit<Person, 'name'>): boolean {
  return one.id === other.id && one.issuer === other.issuer;
}

export const erasureQuerySchema = z.object({
  issuer: nameSchema.optional().describe('Needed only if several issuers have a user with this id.'),
});
export type ErasureQuery = z.infer<typeof erasureQuerySchema>;

export const erasureSchema = z.object({ sessions: z.int().describe('How many were erased.') });
export type Erasure = z.infer<typeof erasureSchema>;

/** Whose cookie a page means, where a browser may hold both ours and the app's. */
export type CookieOwner = 'staff' | 'customer';
