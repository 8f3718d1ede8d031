import type { EventType, SessionEvent, TraceStep } from '@app/protocol';
import { asLabel, inWords } from '../../shared/text/words.js';
import { STATUSES, VERBS } from '../card/card-words.js';

const PLAIN: Partial<Record<EventType, string>> = {
  'message.user': 'The customer wrote',
  'run.waiting': 'The run paused',
  'approval.requested': 'A card opened',
  'approval.executed': 'The card’s call ended',
};

/** What happened, and who did it. */
export function sentenceOf(step: Extract<TraceStep, { type: 'event' }>): string {
  // A trace carries each event's data as it was stored.
  const event = { ...step, type: step.event } as unknown as SessionEvent;
  if (event.type === 'message.assistant') return `${event.data.agent} answered`;
  if (event.type === 'handoff') return `${event.data.from} handed off to ${event.data.to}`;
  if (event.type === 'approval.voted') return `${event.data.by.name} ${VERBS[event.data.decision]}`;
  if (event.type === 'approval.resolved') return `The card closed: ${STATUSES[event.data.status][0].toLowerCase()}`;
  if (event.type === 'run.failed') return `The run failed: ${inWords(event.data.code)}`;
  return PLAIN[event.type] ?? asLabel(event.type.replace('.', ' '));
}
