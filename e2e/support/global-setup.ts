import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { PGlite } from '@electric-sql/pglite';
import type { TestProject } from 'vitest/node';
import { startPostgres } from './postgres.js';
import { findChromium, findPgCtl, findProgram } from './programs.js';

declare module 'vitest' {
  interface ProvidedContext {
    /** Of a throwaway Postgres server. Undefined where Postgres is not installed. */
    postgresUrl: string | undefined;
    chromium: string | undefined;
    redis: string | undefined;
    pgbouncer: string | undefined;
    promtool: string | undefined;
    llamaServer: string | undefined;
    /** The folder of real models' chat templates, from llama.cpp's source. */
    chatTemplates: string | undefined;
    /** Removed when the run ends. */
    scratch: string;
  }
}

function noteMissing(program: string, found: string | undefined): string | undefined {
  if (found) return found;
  if (process.env.CI === 'true')
    throw new Error(`${program} is not installed, and with CI=true no test may be skipped.`);
  const warn = () => console.warn(`\n!!! ${program} is not installed. THE TESTS THAT NEED IT ARE SKIPPED. !!!\n`);
  warn();
  process.once('exit', warn);
  return undefined;
}

export default async function setUp(project: TestProject): Promise<() => Promise<void>> {
  project.provide('chromium', noteMissing('Chromium', findChromium()));
  project.provide('redis', noteMissing('Redis', findProgram(['redis-server'])));
  project.provide('pgbouncer', noteMissing('PgBouncer', findProgram(['pgbouncer'], ['/usr/sbin'])));
  project.provide('promtool', noteMissing('Prometheus', findProgram(['promtool'])));
  project.provide('llamaServer', noteMissing('llama.cpp', findProgram(['llama-server'])));
  project.provide(
    'chatTemplates',
    noteMissing('A folder of chat templates (CHAT_TEMPLATES)', process.env.CHAT_TEMPLATES),
  );
  const pgCtl = noteMissing('PostgreSQL', findPgCtl());
  const scratch = await mkdtemp(join(tmpdir(), 'countersign-test-'));
  // The many processes that tests start compile the same modules.
  process.env.NODE_COMPILE_CACHE = join(scratch, 'compiled');
  const [postgres] = await Promise.all([
    pgCtl ? startPostgres(pgCtl, { fsync: 'off' }) : undefined,
    // Setting the embedded database up takes seconds, so tests start from copies of this one.
    PGlite.create(join(scratch, 'blank')).then((blank) => blank.close()),
  ]);
  project.provide('postgresUrl', postgres?.url);
  project.provide('scratch', scratch);
  return async () => {
    await postgres?.stop();
    // A process that is ending may still be writing its compile cache there.
    await rm(scratch, { recursive: true, force: true, maxRetries: 10 });
  };
}
