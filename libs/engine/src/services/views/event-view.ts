import { type EventData, type EventType, eventTypeSchema, type FailureCode, type SessionEvent } from '@app/protocol';
import type { View } from '../../base/access.js';

/** All that a customer may see of events. A type or a field that is not listed stays with staff. */
const CUSTOMER_FIELDS: { [Type in EventType]?: (keyof EventData<Type>)[] } = {
  'message.user': ['messageId', 'text', 'clientId', 'files'],
  'message.assistant': ['messageId', 'text', 'agent', 'stopped', 'sources'],
  'message.operator': ['messageId', 'text'],
  'message.rated': ['messageId', 'rating', 'comment'],
  'run.started': [],
  'run.waiting': [],
  'run.delayed': [],
  'run.resumed': [],
  'run.completed': [],
  'run.cancelled': [],
  'run.failed': ['code'],
  handoff: ['from', 'to'],
  'tool.started': ['callId', 'tool'],
  'tool.deferred': ['callId', 'tool', 'expiresAt'],
  'tool.finished': ['callId', 'tool', 'outcome', 'shown'],
  'approval.requested': ['approvalId', 'kind'],
  'approval.edited': ['approvalId'],
  'approval.resolved': ['approvalId', 'kind', 'status'],
  'approval.executed': ['approvalId', 'outcome'],
  'plan.updated': ['agent', 'goal', 'status', 'steps'],
  'session.needs_person': [],
  'session.taken_over': [],
  'session.released': [],
};

export const CUSTOMER_EVENT_TYPES = eventTypeSchema.options.filter((type) => type in CUSTOMER_FIELDS);

const STUCK = 'The assistant got stuck on this. Please try again, perhaps in other words.';

const APOLOGIES: Record<FailureCode, string> = {
  max_steps: STUCK,
  loop: STUCK,
  handoff_loop: STUCK,
  budget: 'The assistant has reached a usage limit. Please try again later.',
  guardrail: 'The assistant cannot help with that.',
  goal_check: 'The assistant could not give a reliable answer. Staff have been told.',
  model_error: 'The assistant is unavailable right now. Please try again in a moment.',
  internal: 'Something went wrong on our side. Please try again.',
};

/** Undefined for an event that this view leaves out. */
export function eventView(event: SessionEvent, view: View): SessionEvent | undefined {
  if (view === 'staff') return event;
  const fields: string[] | undefined = CUSTOMER_FIELDS[event.type];
  if (!fields || ('kind' in event.data && event.data.kind === 'sample')) return undefined;
  const data = Object.fromEntries(Object.entries(event.data).filter(([field]) => fields.includes(field)));
  if (event.type === 'run.failed') data.message = APOLOGIES[event.data.code];
  return { ...event, data } as SessionEvent;
}
