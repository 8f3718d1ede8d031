import { Refusal, stringifyClean } from '@app/protocol';
import type { Database, Sql } from '../database/database.js';
import type { ApprovalRow } from '../entities/approval.entity.js';
import type { HistoryRow } from '../entities/history.entity.js';
import type { SessionRow } from '../entities/session.entity.js';
import { isId } from '../ids.js';
import type { Queue } from '../queue/queue.js';
import { Draft } from './draft.js';
import { loadState } from './load-state.js';
import { type AlsoLoad, onlyLive, type SessionState } from './session-state.js';
import { Tables } from './tables.js';
import { writeDraft } from './write-draft.js';

export interface Commit<Result> {
  result: Result;
  /** As stored. */
  draft: Draft;
  changedCards: ApprovalRow[];
  /** The base for the next commit. */
  state: SessionState;
}

/** The only way to change a session. */
export class Journal {
  private readonly tables: Tables;

  constructor(
    private readonly database: Database,
    private readonly queue: Queue,
  ) {
    this.tables = new Tables(database.orm);
  }

  async create(session: SessionRow): Promise<void> {
    await this.database.rows(this.tables.sessions.insert('$1'), [stringifyClean([session])]);
  }

  async load(sessionId: string, also: AlsoLoad = {}): Promise<SessionState | undefined> {
    return isId(sessionId) ? loadState(this.database, this.tables, sessionId, also) : undefined;
  }

  /** The state of the session that this card belongs to, with the card. */
  async loadByCard(cardId: string): Promise<SessionState | undefined> {
    return isId(cardId) ? loadState(this.database, this.tables, undefined, { cardId }) : undefined;
  }

  /** The rows from `position` on, in order. */
  history(sessionId: string, position: number): Promise<HistoryRow[]> {
    const { name, columns } = this.tables.history;
    const query = `SELECT ${columns} FROM ${name} WHERE "sessionId" = $1 AND position >= $2 ORDER BY position`;
    return this.database.rows(query, [sessionId, position]);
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
    if (hopeful.draft.isEmpty) return hopeful;
    const stored =
      hopeful.draft.jobs.length > 0
        ? await this.database.transaction((sql) => this.store(sql, hopeful.draft))
        : await this.store(this.database, hopeful.draft);
    if (stored) return hopeful;

    const { id } = base.session;
    return this.database.transaction(async (sql) => {
      await sql.rows(`SELECT FROM ${this.tables.sessions.name} WHERE id = $1 FOR NO KEY UPDATE`, [id]);
      const current = await loadState(sql, this.tables, id, also);
      if (!current) throw new Refusal('not_found', 'There is no such session.');
      const certain = this.prepare(current, change);
      if (certain.draft.isEmpty || (await this.store(sql, certain.draft))) return certain;
      throw new Error(`Session ${id} changed under its lock.`);
    });
  }

  private prepare<Result>(base: SessionState, change: (draft: Draft) => Result): Commit<Result> {
    const draft = new Draft(base);
    const result = change(draft);
    const changedCards = draft.changed('cards');
    for (const card of changedCards) card.revision += 1;
    if (!draft.isEmpty) Object.assign(draft.session, { version: base.session.version + 1, updatedAt: draft.now });
    return { result, draft, changedCards, state: onlyLive(draft) };
  }

  private async store(sql: Sql, draft: Draft): Promise<boolean> {
    if (!(await writeDraft(sql, this.tables, draft))) return false;
    await this.queue.add(draft.jobs, sql);
    return true;
  }
}
