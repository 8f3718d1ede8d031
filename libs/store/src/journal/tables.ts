import type { DataSource } from 'typeorm';
import { Table } from '../database/table.js';
import { ApprovalRow } from '../entities/approval.entity.js';
import { CallRow } from '../entities/call.entity.js';
import { DeliveryRow } from '../entities/delivery.entity.js';
import { EventRow } from '../entities/event.entity.js';
import { ModelCallRow } from '../entities/model-call.entity.js';
import { HistoryRow } from '../entities/history.entity.js';
import { MessageRow } from '../entities/message.entity.js';
import { RunRow } from '../entities/run.entity.js';
import { SessionRow } from '../entities/session.entity.js';

/** The tables that a commit can touch. */
export class Tables {
  readonly sessions: Table<SessionRow>;
  readonly runs: Table<RunRow>;
  readonly calls: Table<CallRow>;
  readonly approvals: Table<ApprovalRow>;
  readonly messages: Table<MessageRow>;
  readonly history: Table<HistoryRow>;
  readonly events: Table<EventRow>;
  readonly modelCalls: Table<ModelCallRow>;
  readonly deliveries: Table<DeliveryRow>;

  constructor(orm: DataSource) {
    this.sessions = new Table(orm, SessionRow);
    this.runs = new Table(orm, RunRow);
    this.calls = new Table(orm, CallRow);
    this.approvals = new Table(orm, ApprovalRow);
    this.messages = new Table(orm, MessageRow);
    this.history = new Table(orm, HistoryRow);
    this.events = new Table(orm, EventRow);
    this.modelCalls = new Table(orm, ModelCallRow);
    this.deliveries = new Table(orm, DeliveryRow);
  }
}
