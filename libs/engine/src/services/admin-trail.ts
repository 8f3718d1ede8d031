import { ADMIN_SESSION, type User } from '@app/protocol';
import type { Draft, Sql } from '@app/store';
import type { Runtime } from '../runtime/runtime.js';
import { newSession } from '../state/sessions.js';

const NOBODY: User = { id: 'administration', issuer: 'administration', name: 'Administration', roles: [], claims: {} };

/**
 * Changes a hold, an account or a key, and stores its event in the same transaction, so that the trail misses none. Such
 * changes take turns, on all nodes. `act` must use only the `sql` that it is given.
 */
export async function administer<Done>(
  runtime: Runtime,
  act: (sql: Sql) => Promise<Done>,
  record?: (draft: Draft, done: Done) => void,
): Promise<Done> {
  await runtime.store.journal.create(
    Object.assign(newSession(NOBODY, runtime.graph.entry.name), { id: ADMIN_SESSION }),
  );
  return runtime.commitLocked(ADMIN_SESSION, async (sql) => {
    const done = await act(sql);
    return (draft) => {
      record?.(draft, done);
      return done;
    };
  });
}
