import type { Sql } from '../database/database.js';
import type { AlsoLoad, SessionState } from './session-state.js';
import type { Tables } from './tables.js';

/** One statement, and so one consistent snapshot. Takes no lock. */
export async function loadState(
  sql: Sql,
  { sessions, runs, calls, cards, messages }: Tables,
  sessionId: string,
  also: AlsoLoad,
): Promise<SessionState | undefined> {
  const list = (select: string, order = 'id'): string =>
    `(SELECT coalesce(json_agg(t ORDER BY t.${order}), '[]') FROM (${select}) t)`;
  const [state] = await sql.rows<SessionState>(
    `WITH live_calls AS (SELECT * FROM ${calls.name} WHERE "sessionId" = $1 AND told <> 'outcome')
     SELECT to_json(s) AS session,
       ${list(`SELECT * FROM ${runs.name} WHERE "sessionId" = $1 AND "endedAt" IS NULL`)} AS runs,
       ${list('SELECT * FROM live_calls')} AS calls,
       ${list(`SELECT * FROM ${cards.name} WHERE id = ANY (ARRAY(
         SELECT id FROM ${cards.name} WHERE "sessionId" = $1 AND status = 'pending' AND kind <> 'sample'
         UNION ALL SELECT "approvalId" FROM live_calls
         UNION ALL SELECT $2::text))`)} AS cards,
       ${list(
         `SELECT * FROM ${messages.name}
          WHERE "sessionId" = $1 AND status IN ('queued', 'held', 'withheld') OR id = $3`,
         'seq',
       )} AS messages
     FROM ${sessions.name} s WHERE s.id = $1`,
    [sessionId, also.cardId ?? null, also.messageId ?? null],
  );
  if (!state) return undefined;
  sessions.revive(state.session);
  state.runs.forEach(runs.revive);
  state.calls.forEach(calls.revive);
  state.cards.forEach(cards.revive);
  return state;
}
