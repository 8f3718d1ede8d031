import { fork } from 'node:child_process';
import { once } from 'node:events';
import { fileURLToPath } from 'node:url';
import { createDatabase, type Postgres, startPostgres } from '../e2e/support/postgres.js';
import { findPgCtl } from '../e2e/support/programs.js';

const JITI = fileURLToPath(new URL('../node_modules/jiti/lib/jiti-cli.mjs', import.meta.url));

/** What every contender shares: one Postgres with fsync on, and one model server. */
export interface Lab {
  postgres: Postgres;
  modelUrl: string;
  newDatabase(): Promise<string>;
}

/** One way of doing the cycle: message, handoff, read, gated write, approval, and an answer of 40 chunks. */
export interface Contender {
  name: string;
  databaseUrl: string;
  /** Starts a conversation. Each call of the result does one cycle in it, and rejects unless the answer is right. */
  converse(): Promise<() => Promise<void>>;
  close(): Promise<void>;
}

export async function withPostgres<Result>(use: (postgres: Postgres) => Promise<Result>): Promise<Result> {
  const pgCtl = findPgCtl();
  if (!pgCtl) throw new Error('This needs PostgreSQL: pg_ctl was not found.');
  const postgres = await startPostgres(pgCtl, { fsync: 'on', shared_preload_libraries: 'pg_stat_statements' });
  try {
    return await use(postgres);
  } finally {
    await postgres.stop();
  }
}

export function withLab(use: (lab: Lab) => Promise<void>): Promise<void> {
  return withPostgres(async (postgres) => {
    const model = fork(JITI, [fileURLToPath(new URL('model-server.ts', import.meta.url))]);
    const [modelUrl] = await once(model, 'message');
    try {
      await use({ postgres, modelUrl, newDatabase: () => createDatabase(postgres.url) });
    } finally {
      model.kill();
    }
  });
}
