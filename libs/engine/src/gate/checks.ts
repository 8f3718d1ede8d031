import { type CallCheck, type CallCheckInput, messageOf } from '@app/config';
import {
  allItems,
  type Call,
  cleanText,
  type Finding,
  parsedIfJson,
  type PastCall,
  type SessionEvent,
} from '@app/protocol';
import { within } from '../base/timeout.js';
import type { ResolvedCall } from '../runtime/resolved-call.js';

/** What a session has said and done, as checks and conditions see it. */
export type SessionRecord = Pick<CallCheckInput, 'calls' | 'messages'>;

const ROLES = { 'message.user': 'user', 'message.assistant': 'assistant', 'message.operator': 'operator' } as const;
const RECORD_EVENTS = [
  'message.user',
  'message.assistant',
  'message.operator',
  'call.gated',
  'approval.edited',
  'call.skipped',
  'call.marked',
  'tool.finished',
] as const;

/** A check that adds up earlier calls would be wrong if it had only some. */
const ALL = 2 ** 31 - 1;
const MAX_MESSAGE_LENGTH = 2000;

/** As of the last of `events`, and without the call that is being judged. */
export function recordIn(events: SessionEvent[], ledger: Call[], judged: string): SessionRecord {
  const messages: SessionRecord['messages'] = [];
  const endings = new Map<string, Pick<PastCall, 'outcome' | 'output'>>();
  // The ledger has a call's last arguments, which may be from after these events.
  const argumentsThen = new Map<string, PastCall['arguments']>();
  for (const { type, data } of events) {
    if ((type === 'call.gated' || type === 'approval.edited') && data.callId && data.arguments)
      argumentsThen.set(data.callId, data.arguments);
    if (type === 'message.user' || type === 'message.assistant' || type === 'message.operator')
      messages.push({ role: ROLES[type], text: data.text });
    if (type === 'call.gated' && !endings.has(data.callId)) endings.set(data.callId, { outcome: null, output: null });
    if (type === 'tool.finished' || type === 'call.skipped' || type === 'call.marked') {
      const { outcome, output = null } = data;
      endings.set(data.callId, { outcome, output: typeof output === 'string' ? parsedIfJson(output) : output });
    }
  }
  const calls = ledger.flatMap(({ id, kind, tool, arguments: args }) => {
    const ending = kind === 'tool' && id !== judged ? endings.get(id) : undefined;
    return ending ? [{ tool, arguments: argumentsThen.get(id) ?? args ?? {}, ...ending }] : [];
  });
  return { calls, messages };
}

/** Empty where neither a check nor a condition would look at it. */
export async function recordFor({ callbacks: { runtime }, callable, call }: ResolvedCall): Promise<SessionRecord> {
  if (!runtime.policy.needsRecord(callable)) return { calls: [], messages: [] };
  const { sessionId } = call;
  const [events, ledger] = await Promise.all([
    runtime.store.events.latest(sessionId, [...RECORD_EVENTS], ALL),
    allItems((cursor) => runtime.store.calls.list({ sessionId, cursor, limit: 500 })),
  ]);
  return recordIn(events.toReversed(), ledger, call.id);
}

/** Never rejects: a check that throws, or takes too long, gives a finding too. */
export async function findingsOf(
  checks: CallCheck[],
  { context, ...data }: CallCheckInput,
  timeout: number,
): Promise<Finding[]> {
  const findings = checks.map(async (one): Promise<Finding[]> => {
    const verdict = await within(timeout, 'The check', () => one.check({ ...structuredClone(data), context })).catch(
      (error: unknown) => `The check could not be made: ${messageOf(error)}`,
    );
    if (verdict === true) return [];
    const message = typeof verdict === 'string' && verdict ? verdict : `The call failed the check "${one.name}".`;
    return [{ check: one.name, message: cleanText(message.slice(0, MAX_MESSAGE_LENGTH)) }];
  });
  return (await Promise.all(findings)).flat();
}
