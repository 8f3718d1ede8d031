import { requireRole, type Runtime } from '@app/engine';
import type { ActionQuery, AuditQuery, Call, CallQuery, ChangeQuery, Page, SessionEvent, User } from '@app/protocol';
import { ADMIN_SESSION, callSchema, eventTypeSchema, LESSONS_SESSION, mapPage, Refusal } from '@app/protocol';
import { type Action, scanActions } from './actions.js';

const CHANGE_TYPES = eventTypeSchema.options.filter((type) => /^(hold|account|key|lessons)\./.test(type));

/** Everything about calls, cards and people's interventions. What was said in the chat is left out. */
const AUDIT_TYPES = eventTypeSchema.options.filter(
  (type) =>
    /^(call|tool|approval|guardrail|session|signal)\./.test(type) ||
    CHANGE_TYPES.includes(type) ||
    type === 'handoff' ||
    type === 'run.cancelled',
);

/** The ledger and the audit trail, for operators. */
export class AuditService {
  constructor(private readonly runtime: Runtime) {}

  async calls(user: User, query: CallQuery): Promise<Page<Call>> {
    requireRole(user, 'operator');
    return mapPage(await this.runtime.store.calls.list(query), (call) => callSchema.parse(call));
  }

  async call(user: User, id: string): Promise<Call> {
    requireRole(user, 'operator');
    const call = await this.runtime.store.calls.find(id);
    if (!call) throw new Refusal('not_found', 'There is no such call.');
    return callSchema.parse(call);
  }

  async changes(user: User, query: ChangeQuery): Promise<Page<SessionEvent>> {
    requireRole(user, 'operator', 'admin');
    return this.runtime.store.events.newestOf([ADMIN_SESSION, LESSONS_SESSION], CHANGE_TYPES, query);
  }

  async actions(user: User, filter: Omit<ActionQuery, 'format'>): Promise<AsyncIterable<Action>> {
    requireRole(user, 'operator');
    return scanActions(this.runtime.store, filter);
  }

  /** Oldest first, read as it is consumed. Rejects if the database is out from the start. */
  async trail(user: User, filter: Omit<AuditQuery, 'format'>): Promise<AsyncIterable<SessionEvent>> {
    requireRole(user, 'operator');
    const sessionId = filter.sessionId ?? (filter.callId && (await this.call(user, filter.callId)).sessionId);
    return this.runtime.store.events.scan(AUDIT_TYPES, { ...filter, sessionId });
  }
}
