import { type Callable, type CompiledConfig, findingsOf, recordIn, within } from '@app/engine';
import { allItems, type Call, isObject, type PolicyInput, type SessionEvent } from '@app/protocol';
import { PAGE_SIZE, type Records } from './records.js';

/** What reviewers made of a call as it was proposed. `undecided` also covers calls that needed nobody. */
export type Fate = 'approved' | 'edited' | 'rejected' | 'undecided';

type Stored = NonNullable<Call['gated']>['input'];

/** The last word counts, since a call may have several cards. A customer's own is not a review. */
function fateOf(events: SessionEvent[], callId: string, customerId: string): Fate {
  let fate: Fate = 'undecided';
  for (const { type, data } of events) {
    if (type === 'approval.edited' && data.callId === callId) return 'edited';
    if (type !== 'approval.resolved' || data.callId !== callId || data.by?.id === customerId) continue;
    if (data.status === 'approved' || data.status === 'rejected') fate = data.status;
  }
  return fate;
}

async function contextFor(
  { settings }: CompiledConfig,
  records: Records,
  { session, user, state }: Stored,
): Promise<unknown> {
  const { entry, input } = (await records.session(session.id)) ?? {};
  const given = {
    sessionId: session.id,
    user,
    entry: entry ?? undefined,
    input: input ?? undefined,
    isRehearsal: true,
  };
  const context = (await within(settings.limits.toolTimeout, '`context`', () => settings.context?.(given))) ?? {};
  return isObject(context) ? Object.assign(context, state) : context;
}

/** Runs today's checks on a stored call, with its session as it was when the gate first saw that call. */
export async function checkAgain(
  compiled: CompiledConfig,
  records: Records,
  callable: Callable,
  { id, sessionId }: Call,
  stored: Stored,
): Promise<Pick<PolicyInput, 'findings' | 'calls'> & { fate: Fate }> {
  if (!compiled.policy.needsRecord(callable)) return { findings: [], calls: [], fate: 'undecided' };
  const events = await allItems((cursor) =>
    records.events(sessionId, { after: Number(cursor ?? 0), limit: PAGE_SIZE }),
  );
  const ledger = await allItems((cursor) => records.calls({ sessionId, cursor, limit: PAGE_SIZE }));
  const gated = events.findIndex(({ type, data }) => type === 'call.gated' && data.callId === id);
  const record = recordIn(events.slice(0, gated), ledger, id);
  const checks = (callable.kind === 'tool' && callable.settings.checks) || [];
  const context = checks.length > 0 ? await contextFor(compiled, records, stored) : undefined;
  const input = { ...record, tool: callable.name, args: stored.args, facts: stored.facts, user: stored.user, context };
  const findings = await findingsOf(checks, input, compiled.settings.limits.toolTimeout);
  return { findings, calls: record.calls, fate: fateOf(events, id, stored.session.userId) };
}
