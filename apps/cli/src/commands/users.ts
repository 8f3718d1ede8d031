import type { Client } from '@app/client';
import { type Account, type AccountChange, addressedBy, type Invitation } from '@app/protocol';
import { printList, readAll } from '../list.js';
import { Mistake } from '../mistake.js';
import type { ListOptions, RemoteOptions } from '../options.js';
import { printJson, printLine, printNote, timeOf } from '../print.js';
import { urlOf, withClient } from '../remote.js';
import { type Columns, printTable } from '../table.js';

const COLUMNS: Columns<Account> = {
  ID: (account) => account.id,
  STATUS: (account) => account.status,
  EMAIL: (account) => account.email,
  ROLES: (account) => account.roles.join(','),
  SOURCE: (account) => account.issuer,
  NAME: (account) => account.name,
};

export function list(options: ListOptions): Promise<void> {
  return withClient(options, ({ users }) =>
    printList(options, {
      read: (page) => users.list(page),
      columns: COLUMNS,
      none: 'There are no accounts. `countersign users invite` makes one.',
    }),
  );
}

/** A password account and one at the identity provider can have the same email. */
async function idOf({ users }: Client, named: string): Promise<string> {
  const accounts = await readAll((page) => users.list(page));
  const byId = accounts.filter(({ id }) => id === named);
  const [account, other] = byId.length > 0 ? byId : addressedBy(named, accounts, ({ email }) => email);
  if (!account) throw new Mistake(`No account has the id or email "${named}". See \`countersign users list\`.`);
  if (other) throw new Mistake(`Several accounts have that email. Name one by its id, such as ${account.id}.`);
  return account.id;
}

function printInvitation(invitation: Invitation, options: RemoteOptions): void {
  const url = urlOf(options) + invitation.path;
  if (options.json) return printJson({ ...invitation, url });
  const { isMailed, account } = invitation;
  const lead = isMailed
    ? `A mail to ${account.email} is queued. You can also send this link`
    : `Send this link to ${account.email}`;
  printNote(`${lead}. It works once, until ${timeOf(invitation.expiresAt)}.`);
  printLine(url);
}

export async function invite(
  email: string,
  options: RemoteOptions & { name?: string; roles: string[] },
): Promise<void> {
  const { name, roles } = options;
  printInvitation(await withClient(options, ({ users }) => users.invite({ email, name, roles })), options);
}

export function reinvite(named: string, options: RemoteOptions): Promise<void> {
  return withClient(options, async (client) =>
    printInvitation(await client.users.inviteAgain(await idOf(client, named)), options),
  );
}

export async function change(named: string, wanted: AccountChange, options: RemoteOptions): Promise<void> {
  const account = await withClient(options, async (client) => client.users.change(await idOf(client, named), wanted));
  if (options.json) printJson(account);
  else printTable([account], COLUMNS);
}
