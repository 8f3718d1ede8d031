import type { Database, Sql } from '../database/database.js';
import { Lookup } from '../database/lookup.js';
import type { AlsoLoad, SessionState } from './session-state.js';
import type { Tables } from './tables.js';

/** Without a session's id, it is the session of `approvalId`. */
type Asked = AlsoLoad & { sessionId?: string };

/**
 * A connection keeps the plan that it made while the tables were small, so no part leaves the planner a choice:
 * approvals are fetched one key at a time, and the pending ones by a range that only `approvals_by_session` serves.
 */
function queryOver({ sessions, runs, calls, approvals, messages }: Tables): string {
  const list = (select: string, order = 'id'): string =>
    `(SELECT coalesce(json_agg(t ORDER BY t.${order}), '[]') FROM (${select}) t)`;
  const liveCalls = `FROM ${calls.name} WHERE "sessionId" = s.id AND told <> 'outcome'`;
  return `SELECT to_json(s) AS session,
    ${list(`SELECT * FROM ${runs.name} WHERE "sessionId" = s.id AND "endedAt" IS NULL`)} AS runs,
    ${list(`SELECT * ${liveCalls}`)} AS calls,
    ${list(`SELECT one.* FROM (
      SELECT id FROM ${approvals.name} WHERE "sessionId" = s.id AND kind <> 'sample'
        AND ("sessionId", status) BETWEEN (s.id, 'pending') AND (s.id, 'pending')
      UNION SELECT own.id FROM (SELECT id ${liveCalls}) live,
        LATERAL (SELECT id FROM ${approvals.name} WHERE "callId" = live.id OFFSET 0) own
      UNION SELECT asked."approvalId") wanted,
      LATERAL (SELECT * FROM ${approvals.name} WHERE id = wanted.id LIMIT 1) one`)} AS approvals,
    ${list(
      `SELECT * FROM ${messages.name} WHERE "sessionId" = s.id AND status IN ('queued', 'held', 'withheld')
       UNION SELECT * FROM ${messages.name} WHERE id = asked."messageId"`,
      'seq',
    )} AS messages
    FROM ${sessions.name} s
    WHERE s.id = coalesce(asked."sessionId", (SELECT "sessionId" FROM ${approvals.name} WHERE id = asked."approvalId"))`;
}

/** Reads a session's state in one statement, and so from one snapshot. Takes no lock. */
export class StateLoader {
  private readonly lookup: Lookup<Asked, SessionState>;

  constructor(
    database: Database,
    private readonly tables: Tables,
  ) {
    this.lookup = new Lookup(database, { sessionId: 'text', approvalId: 'text', messageId: 'text' }, queryOver(tables));
  }

  async load(asked: Asked, transaction?: Sql): Promise<SessionState | undefined> {
    const [state] = await this.lookup.rows(asked, transaction);
    if (!state) return undefined;
    const { sessions, runs, calls, approvals } = this.tables;
    sessions.revive(state.session);
    state.runs.forEach(runs.revive);
    state.calls.forEach(calls.revive);
    for (const approval of state.approvals) approvals.revive(approval).userName = state.session.user.name;
    return state;
  }
}
