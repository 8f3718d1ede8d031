import { printList } from '../list.js';
import type { ListOptions, RemoteOptions } from '../options.js';
import { printNote, timeOf } from '../print.js';
import { withClient } from '../remote.js';

export function list(options: ListOptions & { user?: string; issuer?: string }): Promise<void> {
  return withClient(options, ({ memories }) =>
    printList(options, {
      read: (page) => memories.list({ ...page, userId: options.user, issuer: options.issuer }),
      columns: {
        ID: ({ id }) => id,
        MADE: ({ createdAt }) => timeOf(createdAt),
        SESSION: ({ source }) => source.sessionId,
        TEXT: ({ text }) => text,
      },
      none: 'Nothing is remembered about that user.',
    }),
  );
}

export async function remove(id: string, options: RemoteOptions): Promise<void> {
  await withClient(options, ({ memories }) => memories.remove(id));
  printNote(`Deleted ${id}.`);
}
