import { type EventData, type EventType, type SessionEvent, stringifyClean, toJson } from '@app/protocol';
import type { ApprovalRow } from '../entities/approval.entity.js';
import type { CallRow } from '../entities/call.entity.js';
import type { DeliveryRow } from '../entities/delivery.entity.js';
import type { ModelCallRow } from '../entities/model-call.entity.js';
import { type HistoryRow, MAIN_THREAD } from '../entities/history.entity.js';
import type { MessageRow } from '../entities/message.entity.js';
import type { RunRow } from '../entities/run.entity.js';
import type { SessionRow } from '../entities/session.entity.js';
import type { NewJob } from '../queue/job.js';
import type { SessionState } from './session-state.js';

type MutableList = 'runs' | 'calls' | 'approvals' | 'messages';

/**
 * A private copy of a session's state. Change its rows in place, push new ones, and add events, history and jobs; the
 * journal then stores all of it or none.
 */
export class Draft implements SessionState {
  readonly now = new Date().toISOString();
  readonly session: SessionRow;
  readonly runs: RunRow[];
  readonly calls: CallRow[];
  readonly approvals: ApprovalRow[];
  readonly messages: MessageRow[];
  readonly events: SessionEvent[] = [];
  readonly history: HistoryRow[] = [];
  readonly modelCalls: ModelCallRow[] = [];
  readonly deliveries: DeliveryRow[] = [];
  readonly jobs: NewJob[] = [];
  private readonly unchanged = new Map<object, string>();

  constructor(readonly base: SessionState) {
    this.session = this.copy(base.session);
    this.runs = base.runs.map((row) => this.copy(row));
    this.calls = base.calls.map((row) => this.copy(row));
    this.approvals = base.approvals.map((row) => this.copy(row));
    this.messages = base.messages.map((row) => this.copy(row));
  }

  /** Appends an event, as part of the main conversation's open run if there is one. Returns its `seq`. */
  emit<Type extends EventType>(type: Type, data: EventData<Type>): number {
    const run = this.runs.find(({ thread, endedAt }) => thread === MAIN_THREAD && endedAt === null);
    const seq = (this.session.seq += 1);
    const event = { seq, sessionId: this.session.id, runId: run?.id, type, at: this.now, data };
    this.events.push(toJson(event) as SessionEvent);
    return seq;
  }

  append(row: Omit<HistoryRow, 'sessionId' | 'position'>): void {
    const position = this.session.historyLength++;
    this.history.push(toJson({ ...row, sessionId: this.session.id, position }) as HistoryRow);
  }

  changed<List extends MutableList>(list: List): SessionState[List][number][] {
    return this[list].filter((row) => this.differs(row));
  }

  /** The changed rows as JSON that Postgres accepts. */
  changedAsJson(list: MutableList): string[] {
    return this[list].flatMap((row) => {
      const json = stringifyClean(row);
      return json === this.unchanged.get(row) ? [] : json;
    });
  }

  get isEmpty(): boolean {
    if (this.events.length + this.jobs.length > 0) return false;
    const rows = [this.session, ...this.runs, ...this.calls, ...this.approvals, ...this.messages];
    return !rows.some((row) => this.differs(row));
  }

  private differs(row: object): boolean {
    return this.unchanged.get(row) !== JSON.stringify(row);
  }

  private copy<Row extends object>(row: Row): Row {
    const json = JSON.stringify(row);
    const copy: Row = JSON.parse(json);
    this.unchanged.set(copy, json);
    return copy;
  }
}
