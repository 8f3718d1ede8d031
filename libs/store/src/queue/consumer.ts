import { AsyncResource } from 'node:async_hooks';
import { setTimeout as sleep } from 'node:timers/promises';
import type { JobAttempt, PgBoss } from 'pg-boss';
import { Batcher } from '../database/batcher.js';
import type { ErrorReporter } from '../database/database.js';
import type { Consumer, Job, JobData, QueueName } from './job.js';

const POLL_MS = 1000;
export const HEARTBEAT_MS = 2500;
const RETRY_PAUSE_MS = 1000;
const MAX_BATCH = 100;
/** How long a node that is stopping holds on to jobs while its database is out. */
const LAST_WAIT_MS = 60_000;

interface Options<Name extends QueueName> {
  name: Name;
  concurrency: number;
  handle: (job: Job<Name>) => Promise<void>;
  report: ErrorReporter;
}

interface JobInHand extends JobAttempt {
  lost: AbortController;
}

/**
 * Runs many jobs at once on one fetch loop and one heartbeat. pg-boss's own workers take a loop and a heartbeat each,
 * and sleep out their poll interval even when jobs are waiting.
 */
export class QueueConsumer<Name extends QueueName> implements Consumer {
  private readonly inHand = new Map<JobInHand, Promise<void>>();
  private poll = this.pollLater();
  private readonly heartbeat = setInterval(() => void this.beat(), HEARTBEAT_MS);
  private readonly deletions = new Batcher(async (jobs: JobAttempt[]) => {
    await this.boss.deleteJob(this.options.name, jobs);
    return jobs;
  });
  private fetching: Promise<void> | undefined;
  private wanted = false;
  private stoppedAt: number | undefined;

  constructor(
    private readonly boss: PgBoss,
    private readonly options: Options<Name>,
  ) {
    this.wake();
  }

  /** Bound, or each job would run in the asynchronous context of whoever woke us, such as another customer's request. */
  readonly wake = AsyncResource.bind((): void => {
    this.wanted = true;
    this.fetchIfWanted();
  });

  async stop(): Promise<void> {
    this.stoppedAt ??= performance.now();
    clearTimeout(this.poll);
    await this.fetching;
    await Promise.all(this.inHand.values());
    clearInterval(this.heartbeat);
  }

  /** Unevenly, or the same node would always be the first to see a job that another has put back. */
  private pollLater(): NodeJS.Timeout {
    const look = (): void => {
      this.poll = this.pollLater();
      this.wake();
    };
    return setTimeout(look, POLL_MS * (0.5 + Math.random()));
  }

  private fetchIfWanted(): void {
    const room = Math.min(this.options.concurrency - this.inHand.size, MAX_BATCH);
    if (!this.wanted || this.fetching || this.stoppedAt !== undefined || room <= 0) return;
    this.wanted = false;
    this.fetching = this.fetch(room)
      .catch((error: unknown) => this.options.report(error, `fetching ${this.options.name} jobs`))
      .finally(() => {
        this.fetching = undefined;
        this.fetchIfWanted();
      });
  }

  private async fetch(batchSize: number): Promise<void> {
    const jobs = await this.boss.fetch<JobData[Name]>(this.options.name, { batchSize });
    if (jobs.length === batchSize) this.wanted = true;
    for (const { id, retryCount, data } of jobs) {
      const job = { id, retryCount, lost: new AbortController() };
      const done = this.run(job, data)
        .catch((error: unknown) => this.options.report(error, `settling a ${this.options.name} job`))
        .finally(() => {
          this.inHand.delete(job);
          this.fetchIfWanted();
        });
      this.inHand.set(job, done);
    }
  }

  private async run({ id, retryCount, lost }: JobInHand, data: JobData[Name]): Promise<void> {
    const { name, handle, report } = this.options;
    try {
      await handle({ id, data, attempt: retryCount, lost: lost.signal });
    } catch (error) {
      report(error, `working on a ${name} job`);
      await sleep(RETRY_PAUSE_MS);
      await this.boss.fail(name, { id, retryCount });
      return;
    }
    await this.deletions.add({ id, retryCount });
  }

  private async beat(): Promise<void> {
    const jobs = [...this.inHand.keys()];
    if (jobs.length === 0) return;
    try {
      const attempts = jobs.map(({ id, retryCount }) => ({ id, retryCount }));
      const kept = new Set((await this.boss.touch(this.options.name, attempts)).settled ?? []);
      for (const job of jobs) if (!kept.has(job.id)) job.lost.abort();
    } catch (error) {
      this.options.report(error, 'sending a heartbeat');
      if (performance.now() - (this.stoppedAt ?? Infinity) > LAST_WAIT_MS) for (const job of jobs) job.lost.abort();
    }
  }
}
