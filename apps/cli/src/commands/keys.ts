import type { ApiKey } from '@app/protocol';
import { durationOf } from '../duration.js';
import { printList } from '../list.js';
import { Mistake } from '../mistake.js';
import type { ListOptions, RemoteOptions } from '../options.js';
import { printJson, printLine, printNote, timeOf } from '../print.js';
import { withClient } from '../remote.js';
import { type Columns, printTable } from '../table.js';

interface CreateOptions extends RemoteOptions {
  roles: string[];
  expiresIn?: string;
}

const COLUMNS: Columns<ApiKey> = {
  ID: (key) => key.id,
  ROLES: (key) => key.roles.join(','),
  EXPIRES: (key) => timeOf(key.expiresAt),
  REVOKED: (key) => timeOf(key.revokedAt),
  'MADE BY': (key) => key.by.name,
  LABEL: (key) => key.label,
};

export function list(options: ListOptions): Promise<void> {
  return withClient(options, ({ keys }) =>
    printList(options, {
      read: (page) => keys.list(page),
      columns: COLUMNS,
      none: 'There are no keys. `countersign keys create` makes one.',
    }),
  );
}

/** The key is alone on standard output, so that a script can capture it. */
export async function create(label: string, options: CreateOptions): Promise<void> {
  const { roles, expiresIn } = options;
  const expiresAt =
    expiresIn === undefined ? undefined : new Date(Date.now() + durationOf('--expires-in', expiresIn)).toISOString();
  const made = await withClient(options, ({ keys }) => keys.create({ label, roles, expiresAt }));
  if (options.json) return printJson(made);
  printNote(`Made ${made.id}. The key is shown only now.`);
  printLine(made.key);
}

export async function revoke(id: string, options: RemoteOptions): Promise<void> {
  // Sent as it is, a key would be in the path, and so in a proxy's log.
  if (id.startsWith('cs_')) throw new Mistake('That is the key itself. Pass its id, from `countersign keys list`.');
  const key = await withClient(options, ({ keys }) => keys.revoke(id));
  if (options.json) printJson(key);
  else printTable([key], COLUMNS);
}
