import type { RunRow } from '@app/store';
import type { Item } from '../../sdk/items.js';
import { appendNotice } from '../../state/history.js';
import { isMain, openRun } from '../../state/select.js';
import type { Entry } from '../../state/transcript.js';
import type { JobLease } from '../job-lease.js';

/** What the run's model should know and `entries` do not say. */
export async function briefingFor(
  { capabilities, callbacks }: JobLease,
  run: RunRow,
  entries: Entry[],
): Promise<Item[]> {
  if (!isMain(run)) return [];
  const notes = capabilities.map(async (capability) => (await capability.notesFor?.(callbacks, run, entries)) ?? []);
  return (await Promise.all(notes)).flat();
}

/** A briefing is stored before it is sent, so that the next request has it in the same place. */
export async function brief(lease: JobLease, run: RunRow): Promise<void> {
  const briefing = await briefingFor(lease, run, await lease.transcript.entries(lease.state, run.thread));
  if (briefing.length === 0) return;
  await lease.commit((draft) => {
    if (openRun(draft, run.id)) for (const item of briefing) appendNotice(draft, item, 'record');
  });
}
