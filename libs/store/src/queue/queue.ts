import { PgBoss } from 'pg-boss';
import type { Database, Sql } from '../database/database.js';
import { JOBS_SCHEMA, rethrowNamingRights } from '../database/migrate.js';
import { QueueConsumer } from './consumer.js';
import type { Consumer, Job, NewJob, QueueName } from './job.js';
import { Supervisor } from './supervisor.js';

const QUEUES: QueueName[] = ['advance', 'timer', 'advice', 'webhook', 'notify', 'study'];
const DAY_SECONDS = 86_400;

/** A job is never given up or aged out: whether to go on is decided by the rows that it points to. */
const QUEUE_OPTIONS = {
  heartbeatSeconds: 10,
  expireInSeconds: DAY_SECONDS - 1,
  retryLimit: 1_000_000_000,
  retryDelay: 0,
  retentionSeconds: 3650 * DAY_SECONDS,
};

const executorOver = (sql: Sql, how: keyof Sql = 'rows') => ({
  executeSql: async (text: string, values: unknown[] = []) => ({ rows: await sql[how](text, values) }),
});

/** Durable jobs and timers, on pg-boss. A job whose node stops sending heartbeats goes to another. */
export class Queue {
  private readonly boss: PgBoss;
  private supervisor: Supervisor | undefined;

  constructor(private readonly database: Database) {
    this.boss = new PgBoss({
      db: executorOver(database),
      schema: JOBS_SCHEMA,
      createSchema: false,
      ...(database.embedded && { backend: 'pglite' }),
      schedule: false,
      supervise: false,
      monitorIntervalSeconds: 1,
    });
    this.boss.on('error', (error) => database.report(error, 'keeping the job queue'));
  }

  async start(): Promise<void> {
    await this.boss.start().catch(rethrowNamingRights);
    for (const name of QUEUES) await this.boss.createQueue(name, QUEUE_OPTIONS);
    // Fills pg-boss's cache of queues. A miss inside a transaction would ask the pool for a second connection.
    for (const name of QUEUES) await this.boss.touch(name, '00000000-0000-0000-0000-000000000000');
    if (this.database.embedded) await this.reclaimAll();
  }

  /** Adds jobs as part of the caller's transaction. */
  async add(jobs: NewJob[], sql: Sql): Promise<void> {
    for (const name of QUEUES) {
      const batch = jobs.filter(({ queue }) => queue === name).map(({ queue: _queue, ...job }) => job);
      if (batch.length > 0) await this.boss.insert(name, batch, { db: executorOver(sql, 'prepared') });
    }
  }

  /** A job is deleted when `handle` resolves, and comes again when it rejects. */
  consume<Name extends QueueName>(
    name: Name,
    concurrency: number,
    handle: (job: Job<Name>) => Promise<void>,
  ): Consumer {
    this.supervisor ??= new Supervisor(this.boss, this.database);
    return new QueueConsumer(this.boss, { name, concurrency, handle, report: this.database.report });
  }

  async stop(): Promise<void> {
    await this.supervisor?.stop();
    await this.boss.stop({ graceful: false, close: false });
  }

  /** Whoever had these jobs is dead, since this process holds the directory. No need to wait out their heartbeats. */
  private async reclaimAll(): Promise<void> {
    const active = await this.database.rows<{ name: string; ids: string[] }>(
      `SELECT name, json_agg(id) AS ids FROM ${JOBS_SCHEMA}.job WHERE state = 'active' GROUP BY name`,
    );
    for (const { name, ids } of active) await this.boss.fail(name, ids);
  }
}
