import { stringifyClean } from '@app/protocol';
import type { Sql } from '../database/database.js';
import { SCHEMA } from '../entities/columns.js';
import type { Queue } from '../queue/queue.js';
import type { Draft } from './draft.js';
import { compact } from './stored-call.js';
import type { Tables } from './tables.js';

const WON = '"sessionId" IN (SELECT id FROM won)';

/**
 * Each session's row is locked first, and only if its version is still the one that its draft was based on; every
 * other write hangs on that. A row that another has locked is skipped, so that no session holds up its neighbours and
 * two statements cannot deadlock. Usage rows are shared between sessions, and so are taken in one order.
 */
function statementOver({
  sessions,
  runs,
  calls,
  approvals,
  messages,
  history,
  events,
  deliveries,
  modelCalls,
}: Tables): string {
  return `WITH drafted AS MATERIALIZED (${sessions.select('$1')}),
    locked AS MATERIALIZED (
      SELECT drafted.* FROM drafted, LATERAL (
        SELECT FROM ${sessions.name} WHERE id = drafted.id AND version = drafted.version - 1
        FOR NO KEY UPDATE SKIP LOCKED) base),
    won AS (${sessions.upsertFrom('locked')} RETURNING id),
    runs AS (${runs.upsert('$2', WON)}),
    calls AS (${calls.upsert('$3', WON)}),
    approvals AS (${approvals.upsert('$4', WON)}),
    messages AS (${messages.upsert('$5', WON)}),
    history AS (${history.insert('$6', WON)}),
    events AS (${events.insert('$7', WON)}),
    deliveries AS (${deliveries.insert('$8', WON)}),
    model_calls AS (${modelCalls.insert('$9', WON)}),
    usage AS (
      INSERT INTO ${SCHEMA}.daily_usage AS kept ("userId", issuer, day, tokens, cost)
      SELECT "userId", issuer, day, sum(tokens), sum(cost)
      FROM json_to_recordset($10) AS spent("sessionId" text, "userId" text, issuer text, day date, tokens float8, cost float8)
      WHERE ${WON} GROUP BY 1, 2, 3 ORDER BY 1, 2, 3
      ON CONFLICT ("userId", issuer, day)
      DO UPDATE SET tokens = kept.tokens + excluded.tokens, cost = kept.cost + excluded.cost)
    SELECT id FROM won`;
}

function spentIn({ session, base, now }: Draft): object[] {
  const tokens = session.inputTokens + session.outputTokens - base.session.inputTokens - base.session.outputTokens;
  const { id: sessionId, userId, issuer } = session;
  return tokens > 0
    ? [{ sessionId, userId, issuer, day: now.slice(0, 10), tokens, cost: session.cost - base.session.cost }]
    : [];
}

/** The rows for each parameter of the statement, as JSON. */
const PARAMETERS: ((draft: Draft, keepsCallsWhole: boolean) => string[])[] = [
  (draft) => [stringifyClean(draft.session)],
  (draft) => draft.changedAsJson('runs'),
  (draft, keepsCallsWhole) =>
    draft.changed('calls').map((call) => stringifyClean(keepsCallsWhole ? call : compact(call, draft))),
  (draft) => draft.changedAsJson('approvals'),
  (draft) => draft.changedAsJson('messages'),
  (draft) => draft.history.map(stringifyClean),
  (draft) => draft.events.map(stringifyClean),
  (draft) => draft.deliveries.map(stringifyClean),
  (draft) => draft.modelCalls.map(stringifyClean),
  (draft) => spentIn(draft).map(stringifyClean),
];

export class DraftWriter {
  wholeCallsUntil = Infinity;
  private readonly statement: string;

  constructor(
    tables: Tables,
    private readonly queue: Queue,
  ) {
    this.statement = statementOver(tables);
  }

  /** Stores drafts of different sessions, and says which. If any has jobs, `sql` must be a transaction. */
  async write(sql: Sql, drafts: Draft[]): Promise<boolean[]> {
    const keepsCallsWhole = Date.now() < this.wholeCallsUntil;
    const values = PARAMETERS.map((rowsOf) => `[${drafts.flatMap((draft) => rowsOf(draft, keepsCallsWhole)).join()}]`);
    const won = new Set((await sql.prepared<{ id: string }>(this.statement, values)).map(({ id }) => id));
    await this.queue.add(
      drafts.flatMap(({ session, jobs }) => (won.has(session.id) ? jobs : [])),
      sql,
    );
    return drafts.map(({ session }) => won.has(session.id));
  }
}
