import type { Runtime } from '../runtime/runtime.js';

const INTERVAL_MS = 3_600_000;

/** Deletes old sessions, old rate counts and files that were never sent, at start-up and then every hour. Nodes that sweep together skip each other's rows. */
export class Retention {
  private readonly timer = setInterval(() => {
    this.sweeping = this.sweeping.then(() => this.sweep());
  }, INTERVAL_MS);
  private sweeping: Promise<void>;
  private isStopped = false;

  constructor(private readonly runtime: Runtime) {
    this.sweeping = this.sweep();
  }

  stop(): Promise<void> {
    this.isStopped = true;
    clearInterval(this.timer);
    return this.sweeping;
  }

  private async sweep(): Promise<void> {
    const { settings, store, log } = this.runtime;
    await store.files
      .deleteUnsent()
      .catch((error: unknown) => log.error({ err: error }, 'Files that were never sent could not be deleted.'));
    await store.rateLimits
      .deleteEnded()
      .catch((error: unknown) => log.error({ err: error }, 'Old rate counts could not be deleted.'));
    if (!settings.retention) return;
    const cutoff = new Date(Date.now() - settings.retention).toISOString();
    let sessions = 0;
    try {
      for (let isDone = false; !isDone && !this.isStopped;) {
        const batch = await store.eraser.expire(cutoff);
        sessions += batch.deleted;
        isDone = batch.isDone;
      }
    } catch (error) {
      log.error({ err: error }, 'Old sessions could not be deleted.');
    }
    if (sessions > 0) log.info({ sessions, cutoff }, 'Old sessions were deleted.');
  }
}
