import { Refusal, stringifyClean } from '@app/protocol';
import { Batcher } from '../database/batcher.js';
import type { Database, Sql } from '../database/database.js';
import { Lookup } from '../database/lookup.js';
import type { ApprovalRow } from '../entities/approval.entity.js';
import type { HistoryRow } from '../entities/history.entity.js';
import type { SessionRow } from '../entities/session.entity.js';
import { isId } from '../ids.js';
import type { Queue } from '../queue/queue.js';
import { Draft } from './draft.js';
import { StateLoader } from './load-state.js';
import { type AlsoLoad, onlyLive, type SessionState } from './session-state.js';
import { noteCaller, wholeCallsUntil } from './stored-call.js';
import { Tables } from './tables.js';
import { DraftWriter } from './write-draft.js';

export interface Commit<Result> {
  result: Result;
  /** As stored. */
  draft: Draft;
  changedApprovals: ApprovalRow[];
  /** The base for the next commit. */
  state: SessionState;
}

/** The only way to change a session. */
export class Journal {
  private readonly tables: Tables;
  private readonly loader: StateLoader;
  private readonly writer: DraftWriter;
  private readonly creations: Batcher<SessionRow, boolean>;
  private readonly writes: Batcher<Draft, boolean>;
  private readonly historyRows: Lookup<{ sessionId: string; position: number }, HistoryRow>;

  constructor(
    private readonly database: Database,
    queue: Queue,
  ) {
    const tables = (this.tables = new Tables(database.orm));
    this.loader = new StateLoader(database, tables);
    this.writer = new DraftWriter(tables, queue);
    this.creations = new Batcher((rows) => this.insert(rows));
    this.writes = new Batcher(
      (drafts) => this.write(drafts),
      (draft) => draft.session.id,
    );
    this.historyRows = new Lookup(
      database,
      { sessionId: 'text', position: 'integer' },
      `SELECT * FROM ${tables.history.name} WHERE "sessionId" = asked."sessionId" AND position >= asked.position ORDER BY position`,
    );
  }

  /** Call once the database has been migrated. */
  async start(): Promise<void> {
    this.writer.wholeCallsUntil = await wholeCallsUntil(this.database);
  }

  /** False, with nothing stored, if another session has its `clientKey`. */
  create(session: SessionRow): Promise<boolean> {
    return this.creations.add(session);
  }

  async load(sessionId: string, also: AlsoLoad = {}): Promise<SessionState | undefined> {
    return isId(sessionId) ? this.loader.load({ sessionId, ...also }) : undefined;
  }

  /** The state of the session that this approval belongs to, with the approval. */
  async loadByApproval(approvalId: string): Promise<SessionState | undefined> {
    return isId(approvalId) ? this.loader.load({ approvalId }) : undefined;
  }

  /** The rows from `position` on, in order. */
  history(sessionId: string, position: number): Promise<HistoryRow[]> {
    return this.historyRows.rows({ sessionId, position });
  }

  /**
   * Applies `change` to a copy of `base` and stores the difference. If the session has moved on since `base`, `change`
   * runs once more, on fresh state and under the session's lock, so it must have no effect beyond its draft. It is
   * synchronous so that no transaction can be held across a model call or a builder's callback.
   */
  async commit<Result>(
    base: SessionState,
    change: (draft: Draft) => Result,
    also: AlsoLoad = {},
  ): Promise<Commit<Result>> {
    const hopeful = this.prepare(base, change);
    if (hopeful.draft.isEmpty || (await this.writes.add(hopeful.draft))) return hopeful;

    return this.commitLocked(base.session.id, () => Promise.resolve(change), also);
  }

  /**
   * Takes the session's lock, lets `act` write rows that are no session's, and stores the change that it returns in the
   * same transaction. `act` must use only the `sql` that it is given.
   */
  commitLocked<Result>(
    id: string,
    act: (sql: Sql) => Promise<(draft: Draft) => Result>,
    also: AlsoLoad = {},
  ): Promise<Commit<Result>> {
    return this.database.transaction(async (sql) => {
      await sql.rows(`SELECT FROM ${this.tables.sessions.name} WHERE id = $1 FOR NO KEY UPDATE`, [id]);
      const current = await this.loader.load({ sessionId: id, ...also }, sql);
      if (!current) throw new Refusal('not_found', 'There is no such session.');
      const certain = this.prepare(current, await act(sql));
      if (certain.draft.isEmpty || (await this.writer.write(sql, [certain.draft]))[0]) return certain;
      throw new Error(`Session ${id} changed under its lock.`);
    });
  }

  private prepare<Result>(base: SessionState, change: (draft: Draft) => Result): Commit<Result> {
    const draft = new Draft(base);
    const result = change(draft);
    noteCaller(draft);
    const changedApprovals = draft.changed('approvals');
    for (const approval of changedApprovals) approval.revision += 1;
    if (!draft.isEmpty) Object.assign(draft.session, { version: base.session.version + 1, updatedAt: draft.now });
    return { result, draft, changedApprovals, state: onlyLive(draft) };
  }

  private async insert(sessions: SessionRow[]): Promise<boolean[]> {
    const statement = `${this.tables.sessions.insert('$1')} ON CONFLICT DO NOTHING RETURNING id`;
    const stored = await this.database.prepared<{ id: string }>(statement, [stringifyClean(sessions)]);
    return sessions.map((session) => stored.some(({ id }) => id === session.id));
  }

  private write(drafts: Draft[]): Promise<boolean[]> {
    const { database, writer } = this;
    return drafts.some(({ jobs }) => jobs.length > 0)
      ? database.transaction((sql) => writer.write(sql, drafts))
      : writer.write(database, drafts);
  }
}
