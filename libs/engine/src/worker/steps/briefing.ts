import type { RunRow } from '@app/store';
import type { Place } from '../../guardrails/seams.js';
import { asData } from '../../memory/recall.js';
import { activePlanOf, planData } from '../../plans/plan.js';
import type { Item } from '../../sdk/items.js';
import { isCustomerItem, noticeItem } from '../../state/history.js';
import { isMain } from '../../state/select.js';

async function memoryItems({ host, agent }: Place, run: RunRow): Promise<Item[]> {
  if (run.recalled.length === 0 || !host.runtime.graph.remembers(agent)) return [];
  const memories = await host.runtime.store.memories.pick(host.state.session, run.recalled);
  return memories.length > 0 ? [noticeItem({ type: 'memories', memories: asData(memories) })] : [];
}

/**
 * The history, with what is read afresh for every model call: recalled memories before the customer's message, and the
 * plan last. Neither joins the history, so a memory that is deleted and a plan that has moved on leave nothing behind.
 */
export async function withBriefing(place: Place, run: RunRow, history: Item[]): Promise<Item[]> {
  if (!isMain(run)) return history;
  const memories = await memoryItems(place, run);
  const plan = activePlanOf(place.host.state, place.agent.name);
  const briefed =
    memories.length > 0
      ? history.toSpliced(Math.max(0, history.findLastIndex(isCustomerItem)), 0, ...memories)
      : history;
  return plan ? [...briefed, noticeItem(planData(plan))] : briefed;
}
