import type { EventType, SessionEvent } from '@app/protocol';
import { type Draft, type MessageRow, type SessionState, type Wait, waitOf } from '@app/store';
import { startMainRun } from './runs.js';
import { mainRun } from './select.js';

/** The customer's message, if nothing in the state was said after it. */
function lastWordOf({ messages }: SessionState): MessageRow | undefined {
  const last = messages.findLast(({ role }) => role !== 'signal');
  return last?.role === 'user' ? last : undefined;
}

function waitAfter(draft: Draft): Wait | null {
  const { session, base, events, now } = draft;
  if (!session.attention && !session.operator) return null;
  const has = (wanted: EventType): boolean => events.some(({ type }) => type === wanted);
  const isNews = ({ type }: SessionEvent): boolean => type === 'message.user' || type === 'session.needs_person';

  const before = has('message.operator') ? null : waitOf(base.session);
  const isCutOff = has('session.taken_over') && base.session.status === 'running';
  const begins = isCutOff || lastWordOf(draft)?.status === 'held';
  const since = before?.since ?? session.attention?.at ?? (begins ? now : undefined);
  if (!since) return null;
  // The change itself may have marked it as read.
  const unreadSeq = events.findLast(isNews)?.seq ?? (before && session.wait?.unreadSeq);
  return { since, unreadSeq: unreadSeq ?? null };
}

/**
 * A customer waits from when a person is first needed, or from their first unanswered message in a takeover, until an
 * operator speaks or hands back. Asking again does not send them to the back of the line.
 */
export function markStaffWait(draft: Draft): void {
  const wait = waitAfter(draft);
  if (wait || draft.session.wait) draft.session.wait = wait;
}

/** Has the agent answer, if the customer has had the last word. That message must be in the state, even if it is admitted. */
export function answerLastWord(draft: Draft): void {
  const message = lastWordOf(draft);
  if (message?.status === 'held') message.status = 'queued';
  else if (message?.status === 'admitted' && !mainRun(draft)) startMainRun(draft);
}
