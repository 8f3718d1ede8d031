import type { Sql } from '../database/database.js';
import type { AlsoLoad, SessionState } from './session-state.js';
import type { Tables } from './tables.js';

/** One statement, and so one consistent snapshot. Takes no lock. Without a session's id, it is that of `also.cardId`. */
export async function loadState(
  sql: Sql,
  { sessions, runs, calls, cards, messages }: Tables,
  sessionId: string | undefined,
  also: AlsoLoad,
): Promise<SessionState | undefined> {
  const list = (select: string, order = 'id'): string =>
    `(SELECT coalesce(json_agg(t ORDER BY t.${order}), '[]') FROM (${select}) t)`;
  const id = sessionId ? '$1' : `coalesce($1, (SELECT "sessionId" FROM ${cards.name} WHERE id = $2))`;
  const [state] = await sql.rows<SessionState>(
    `WITH live_calls AS (SELECT * FROM ${calls.name} WHERE "sessionId" = ${id} AND told <> 'outcome')
     SELECT to_json(s) AS session,
       ${list(`SELECT * FROM ${runs.name} WHERE "sessionId" = ${id} AND "endedAt" IS NULL`)} AS runs,
       ${list('SELECT * FROM live_calls')} AS calls,
       ${list(`SELECT * FROM ${cards.name} WHERE id = ANY (ARRAY(
         SELECT id FROM ${cards.name} WHERE "sessionId" = ${id} AND status = 'pending' AND kind <> 'sample'
         UNION ALL SELECT id FROM ${cards.name} WHERE "callId" = ANY (ARRAY(SELECT id FROM live_calls))
         UNION ALL SELECT $2::text))`)} AS cards,
       ${list(
         `SELECT * FROM ${messages.name}
          WHERE "sessionId" = ${id} AND status IN ('queued', 'held', 'withheld') OR id = $3`,
         'seq',
       )} AS messages
     FROM ${sessions.name} s WHERE s.id = ${id}`,
    [sessionId ?? null, also.cardId ?? null, also.messageId ?? null],
  );
  if (!state) return undefined;
  sessions.revive(state.session);
  state.runs.forEach(runs.revive);
  state.calls.forEach(calls.revive);
  state.cards.forEach(cards.revive);
  return state;
}
