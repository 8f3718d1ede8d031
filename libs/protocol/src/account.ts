import { z } from 'zod';
import { reasonSchema } from './audit.js';
import { readAddress } from './email-address.js';
import { personSchema } from './identity.js';
import { instantSchema } from './instant.js';
import { nameSchema, textSchema, timeSchema } from './json.js';

/** A request that signs in by cookie and changes something must carry this header, which a form on another site cannot. */
export const CSRF_HEADER = 'x-countersign-csrf';

export const MIN_PASSWORD_LENGTH = 12;

const roles = z.array(nameSchema).max(50);
const email = z.string().check((context) => {
  const read = readAddress(context.value);
  if ('address' in read) context.value = read.address;
  else context.issues.push({ code: 'custom', input: context.value, message: read.problem });
});
/** Kept as it was typed, since an account may be stored under an address that no new one could have. */
const knownEmail = z.string().check(({ value, issues }) => {
  const read = readAddress(value);
  const couldBeStored = z.regexes.unicodeEmail.test(value.trim()) && nameSchema.safeParse(value.trim()).success;
  if ('problem' in read && !couldBeStored) issues.push({ code: 'custom', input: value, message: read.problem });
});
const name = textSchema(256).trim().min(1);
const secret = z.string().min(1).max(256);

export const accountSchema = z
  .object({
    id: z.string(),
    issuer: z.string().describe('`local`, or `oidc:` and the identity provider.'),
    email: z.string().nullable(),
    name: z.string(),
    roles: z.array(z.string()),
    status: z.enum(['invited', 'active', 'disabled']),
    wantsMail: z.boolean().describe('Whether they get mail about cards, where mail is set up.'),
    createdAt: timeSchema,
  })
  .meta({ id: 'Account' });
export type Account = z.infer<typeof accountSchema>;

export const newAccountSchema = z.object({ email, name: name.optional(), roles, reason: reasonSchema });
export type NewAccount = z.infer<typeof newAccountSchema>;

export const accountChangeSchema = z.object({
  roles: roles.optional(),
  rolesWere: roles.optional().describe('The change is refused unless these are still their roles.'),
  disabled: z.boolean().optional(),
  wantsMail: z.boolean().optional(),
  reason: reasonSchema,
});
export type AccountChange = z.infer<typeof accountChangeSchema>;

export const invitationSchema = z.object({
  account: accountSchema,
  path: z.string().describe("The link's path on this server. It works once, and is shown only now."),
  isMailed: z.boolean().describe('Whether a mail with a link has been queued for them.'),
  expiresAt: timeSchema,
});
export type Invitation = z.infer<typeof invitationSchema>;

export const rolesSchema = z.object({
  items: z.array(z.object({ name: z.string(), about: z.string() })),
});
export type Roles = z.infer<typeof rolesSchema>;

export const linkSchema = z.object({
  invitation: secret.describe('What follows `#invitation=` or `#setup=` in the link.'),
});
export type Link = z.infer<typeof linkSchema>;

export const inviteeSchema = z.object({
  email: z.string().nullable().describe("Null for the first admin's link."),
  hasPassword: z.boolean().describe('If so, the link replaces it.'),
});
export type Invitee = z.infer<typeof inviteeSchema>;

export const acceptanceSchema = linkSchema.extend({
  password: z.string().min(MIN_PASSWORD_LENGTH).max(1000),
  name: name.optional(),
  email: email.optional().describe("Only for the first admin's link, which names nobody."),
});
export type Acceptance = z.infer<typeof acceptanceSchema>;

export const signInSchema = z.object({ email: knownEmail, password: z.string().min(1).max(1000) });
export type SignIn = z.infer<typeof signInSchema>;

export const resetSchema = z.object({ email: knownEmail });
export type Reset = z.infer<typeof resetSchema>;

export const preferencesSchema = z.object({ wantsMail: z.boolean().describe('About cards.') });
export type Preferences = z.infer<typeof preferencesSchema>;

export const oidcStartSchema = z.object({ url: z.string().describe('Send the browser here.') });
export type OidcStart = z.infer<typeof oidcStartSchema>;

export const oidcFinishSchema = z.object({
  query: z
    .string()
    .max(8000)
    .describe('The query with which the provider sent the browser back to /console/signed-in.'),
});
export type OidcFinish = z.infer<typeof oidcFinishSchema>;

export const guestSchema = z.object({ token: z.string(), expiresAt: timeSchema });
export type Guest = z.infer<typeof guestSchema>;

export const apiKeySchema = z
  .object({
    id: z.string(),
    label: z.string(),
    roles: z.array(z.string()),
    by: personSchema.describe('Who made it. The key acts, and votes, as this person.'),
    status: z
      .enum(['active', 'revoked', 'expired', 'suspended'])
      .describe('`suspended` while its maker is disabled, or no longer an admin.'),
    createdAt: timeSchema,
    expiresAt: timeSchema.nullable(),
    revokedAt: timeSchema.nullable(),
  })
  .meta({ id: 'ApiKey' });
export type ApiKey = z.infer<typeof apiKeySchema>;

export const newApiKeySchema = z.object({
  label: textSchema(100).trim().min(1),
  roles,
  expiresAt: instantSchema.optional(),
  clientId: nameSchema.optional().describe('Repeating a request with it revokes the key whose secret never arrived.'),
  reason: reasonSchema,
});
export type NewApiKey = z.infer<typeof newApiKeySchema>;

export const madeApiKeySchema = apiKeySchema.extend({
  key: z.string().describe('A bearer token. It is shown only now.'),
});
export type MadeApiKey = z.infer<typeof madeApiKeySchema>;
