import type { RunRow } from '@app/store';
import { idsShownIn, memoryNotices } from '../../memory/shown-memories.js';
import { activePlanOf } from '../../plans/plan.js';
import { planNotices } from '../../plans/shown-plan.js';
import type { Item } from '../../sdk/items.js';
import { appendNotice } from '../../state/history.js';
import { isMain, openRun } from '../../state/select.js';
import type { Entry } from '../../state/transcript.js';
import type { Turn } from '../turn.js';

/** What the run's model should know and `entries` do not say: the memories that fit its message, and its plan. */
export async function briefingFor({ runtime, state }: Turn, run: RunRow, entries: Entry[]): Promise<Item[]> {
  if (!isMain(run)) return [];
  const shown = idsShownIn(entries);
  const missing = run.recalled.filter((id) => !shown.includes(id));
  const memories = missing.length > 0 ? await runtime.store.memories.pick(state.session, missing) : [];
  const plan = activePlanOf(state, runtime.graph.currentName(run.agent));
  return [...memoryNotices(entries, memories), ...planNotices(entries, plan)];
}

/** A briefing is stored before it is sent, so that the next request has it in the same place. */
export async function brief(turn: Turn, run: RunRow): Promise<void> {
  const briefing = await briefingFor(turn, run, await turn.transcript.entries(turn.state, run.thread));
  if (briefing.length === 0) return;
  await turn.commit((draft) => {
    if (openRun(draft, run.id)) for (const item of briefing) appendNotice(draft, item, 'record');
  });
}
