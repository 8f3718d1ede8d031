import type { PgBoss } from 'pg-boss';
import type { Database } from '../database/database.js';
import { HEARTBEAT_MS } from './consumer.js';

const PAUSE_MS = 1000;
const GRACE_MS = 2 * HEARTBEAT_MS;

/**
 * Hands back the jobs whose heartbeats have stopped. No node can send one during an outage, so after it they get time
 * to. pg-boss's own timer would take their jobs at once, and with them the results of writes that they still hold.
 * It runs beside a consumer, whose polls are what notice an outage.
 */
export class Supervisor {
  /** A node that has just started cannot know that there was no outage. */
  private readonly startedAt = performance.now();
  private timer: NodeJS.Timeout | undefined;
  private pass: Promise<void> | undefined;

  constructor(
    private readonly boss: PgBoss,
    private readonly database: Database,
  ) {
    this.schedule();
  }

  async stop(): Promise<void> {
    await this.pass;
    clearTimeout(this.timer);
  }

  private schedule(): void {
    this.timer = setTimeout(() => {
      this.pass = this.supervise()
        .catch((error: unknown) => this.database.report(error, 'supervising the job queue'))
        .finally(() => this.schedule());
    }, PAUSE_MS);
  }

  private async supervise(): Promise<void> {
    const calmSince = Math.max(this.startedAt, this.database.connections.lastOutageAt);
    if (performance.now() - calmSince > GRACE_MS) await this.boss.supervise();
  }
}
