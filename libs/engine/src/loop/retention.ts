import type { Runtime } from '../runtime/runtime.js';

/** Deletes old sessions, old rate counts and files that were never sent. Nodes that sweep together skip each other's rows. */
export async function sweep({ settings, store, log }: Runtime, stopping: AbortSignal): Promise<void> {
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
    for (let isDone = false; !isDone && !stopping.aborted;) {
      const batch = await store.eraser.expire(cutoff);
      sessions += batch.deleted;
      isDone = batch.isDone;
    }
  } catch (error) {
    log.error({ err: error }, 'Old sessions could not be deleted.');
  }
  if (sessions > 0) log.info({ sessions, cutoff }, 'Old sessions were deleted.');
}
