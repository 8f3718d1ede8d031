import type { Runtime } from '@app/engine';
import type { EventType } from '@app/protocol';

const LOGGED: EventType[] = [
  'run.completed',
  'run.failed',
  'run.cancelled',
  'approval.requested',
  'approval.resolved',
  'session.taken_over',
  'session.released',
];

/** Ids and codes alone: nothing that a customer, a model, a tool or a reviewer wrote. */
const FIELDS = ['approvalId', 'callId', 'kind', 'status', 'code'];

export function logEvents({ signals, log }: Runtime): void {
  signals.on('change', ({ local }) => {
    for (const { type, sessionId, runId, data } of local?.events.filter((event) => LOGGED.includes(event.type)) ?? []) {
      const fields = Object.fromEntries(Object.entries(data).filter(([name]) => FIELDS.includes(name)));
      log[type === 'run.failed' ? 'warn' : 'info']({ sessionId, runId, ...fields }, type);
    }
  });
}
