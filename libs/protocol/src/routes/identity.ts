import { acceptanceSchema, accountChangeSchema, accountSchema, apiKeySchema, guestSchema } from '../account.js';
import { invitationSchema, madeApiKeySchema, newAccountSchema, newApiKeySchema, oidcFinishSchema } from '../account.js';
import { inviteeSchema, linkSchema, oidcStartSchema, rolesSchema, signInSchema } from '../account.js';
import { preferencesSchema, resetSchema } from '../account.js';
import { reasonQuerySchema } from '../audit.js';
import { erasureQuerySchema, erasureSchema, userSchema } from '../identity.js';
import { pageQuerySchema, pageSchema } from '../page.js';
import type { RouteTable } from './spec.js';

export const IDENTITY_ROUTES = {
  'POST /v1/auth/sign-in': {
    id: 'Auth_signIn',
    summary: "Sign in with a password, from the server's own pages",
    who: 'public',
    body: signInSchema,
    reply: userSchema,
  },
  'POST /v1/auth/invitation': {
    id: 'Auth_invitation',
    summary: "Learn whether an invitation or the first admin's link still works, without using it",
    who: 'public',
    body: linkSchema,
    reply: inviteeSchema,
  },
  'POST /v1/auth/accept': {
    id: 'Auth_accept',
    summary: "Use an invitation or the first admin's link, and sign in",
    who: 'public',
    body: acceptanceSchema,
    reply: userSchema,
  },
  'POST /v1/auth/reset': {
    id: 'Auth_reset',
    summary:
      'Ask for a mail with a link that sets a new password. The reply does not say whether there is such an account',
    who: 'public',
    status: 204,
    body: resetSchema,
  },
  'POST /v1/auth/oidc/start': {
    id: 'Auth_startOidc',
    summary: 'Begin a sign-in at the identity provider',
    who: 'public',
    reply: oidcStartSchema,
  },
  'POST /v1/auth/oidc/finish': {
    id: 'Auth_finishOidc',
    summary: 'Finish a sign-in at the identity provider',
    who: 'public',
    body: oidcFinishSchema,
    reply: userSchema,
  },
  'POST /v1/auth/sign-out': { id: 'Auth_signOut', summary: "End the cookie's sign-in", who: 'public', status: 204 },
  'POST /v1/auth/guest': {
    id: 'Auth_guest',
    summary: 'Get a token for a new guest, where the config allows guests',
    who: 'public',
    status: 201,
    reply: guestSchema,
  },
  'GET /v1/me/account': {
    id: 'Account_own',
    summary: "Read the caller's own staff account",
    who: 'staff with an account',
    reply: accountSchema,
  },
  'PATCH /v1/me/account': {
    id: 'Account_prefer',
    summary: 'Turn mail about cards on or off for the caller',
    who: 'staff with an account',
    body: preferencesSchema,
    reply: accountSchema,
  },
  'GET /v1/users': {
    id: 'Users_list',
    summary: 'List staff accounts, oldest first',
    who: 'admins',
    query: pageQuerySchema,
    reply: pageSchema(accountSchema),
  },
  'POST /v1/users': {
    id: 'Users_invite',
    summary: 'Make an account, and a link that sets its password',
    who: 'admins',
    status: 201,
    body: newAccountSchema,
    reply: invitationSchema,
  },
  'PATCH /v1/users/:userId': {
    id: 'Users_change',
    summary: "Change an account's roles, or disable it",
    who: 'admins',
    body: accountChangeSchema,
    reply: accountSchema,
  },
  'POST /v1/users/:userId/invitations': {
    id: 'Users_inviteAgain',
    summary: "Make a new link that sets an account's password",
    who: 'admins',
    status: 201,
    reply: invitationSchema,
  },
  'DELETE /v1/users/:userId/data': {
    id: 'Users_erase',
    summary: "Erase all of a user's sessions, if all are idle",
    who: 'admins',
    query: erasureQuerySchema,
    reply: erasureSchema,
  },
  'GET /v1/roles': {
    id: 'Roles_list',
    summary: 'List the roles that mean something here: the built-in ones, and those that the config names',
    who: 'admins',
    reply: rolesSchema,
  },
  'GET /v1/keys': {
    id: 'Keys_list',
    summary: 'List API keys, oldest first',
    who: 'admins',
    query: pageQuerySchema,
    reply: pageSchema(apiKeySchema),
  },
  'POST /v1/keys': {
    id: 'Keys_create',
    summary: 'Make an API key, which is shown once',
    who: 'admins',
    status: 201,
    body: newApiKeySchema,
    reply: madeApiKeySchema,
  },
  'DELETE /v1/keys/:id': {
    id: 'Keys_revoke',
    summary: 'Revoke an API key, and end its sockets',
    who: 'admins',
    query: reasonQuerySchema,
    reply: apiKeySchema,
  },
} satisfies RouteTable;
