import type { Plan } from '@app/store';
import { isSameJson } from '../../base/digest.js';
import type { Item } from '../../sdk/items.js';
import { noticeIn, noticeItem } from '../../state/notice-items.js';
import type { Entry } from '../../state/transcript.js';
import { planData } from './plan.js';

/**
 * A notice of the plan as it stands, if the history lacks one. While the model is working through its calls, their
 * results say how the plan moves on, so it is enough that the plan's making is in view.
 */
export function planNotices(entries: Entry[], plan: Plan | undefined): Item[] {
  if (!plan) return [];
  const data = planData(plan);
  const notices = entries.filter(({ kind }) => kind === 'record').map(({ item }) => noticeIn(item));
  const latest = notices.findLast((notice) => notice?.type === 'plan');
  const isMade = latest ?? entries.some(({ item }) => item.type === 'function_call' && item.name === 'make_plan');
  const isAtWork = entries.at(-1)?.item.type === 'function_call_result';
  return (isAtWork && isMade) || isSameJson(latest, data) ? [] : [noticeItem(data)];
}
