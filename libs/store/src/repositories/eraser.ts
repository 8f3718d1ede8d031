import { ADMIN_SESSION, LESSONS_SESSION, type Person } from '@app/protocol';
import type { Database } from '../database/database.js';
import { SCHEMA } from '../entities/columns.js';

const BATCH = 200;

/** The two exceptions to append-only. A session goes whole: its other rows follow by their foreign keys. */
export class Eraser {
  constructor(private readonly database: Database) {}

  /**
   * Deletes a batch of idle sessions that last changed before `cutoff`, and says whether there may be more. Any commit
   * moves `updatedAt`, and the lock makes Postgres look at that again, so a session that has just woken is spared.
   */
  async expire(cutoff: string): Promise<{ deleted: number; isDone: boolean }> {
    const { length } = await this.database.rows(
      `DELETE FROM ${SCHEMA}.sessions WHERE id IN (
         SELECT id FROM ${SCHEMA}.sessions s WHERE "updatedAt" < $1 AND status = 'idle' AND id > $2
           AND NOT EXISTS (SELECT FROM ${SCHEMA}.approvals WHERE "sessionId" = s.id AND status = 'pending')
           AND NOT EXISTS (SELECT FROM ${SCHEMA}.deliveries WHERE "sessionId" = s.id AND status = 'pending')
         LIMIT ${BATCH} FOR UPDATE SKIP LOCKED)
       RETURNING id`,
      [cutoff, LESSONS_SESSION],
    );
    if (length < BATCH) {
      await this.database.rows(`DELETE FROM ${SCHEMA}.daily_usage WHERE day < $1::date`, [cutoff.slice(0, 10)]);
      await this.database.rows(
        `DELETE FROM ${SCHEMA}.deliveries WHERE "sessionId" = $2 AND status <> 'pending' AND "createdAt" < $1`,
        [cutoff, ADMIN_SESSION],
      );
    }
    return { deleted: length, isDone: length < BATCH };
  }

  /** Deletes all of a user's sessions and memories, or nothing if a session is not idle. */
  eraseUser({ id, issuer }: Pick<Person, 'id' | 'issuer'>): Promise<{ erased: number } | { busySession: string }> {
    return this.database.transaction(async (sql) => {
      const own = `"userId" = $1 AND issuer = $2`;
      const sessions = await sql.rows<{ id: string; status: string }>(
        `SELECT id, status FROM ${SCHEMA}.sessions WHERE ${own} AND id > $3 ORDER BY id FOR UPDATE`,
        [id, issuer, LESSONS_SESSION],
      );
      const busy = sessions.find(({ status }) => status !== 'idle');
      if (busy) return { busySession: busy.id };
      await sql.rows(`DELETE FROM ${SCHEMA}.sessions WHERE id = ANY ($1)`, [sessions.map((session) => session.id)]);
      await sql.rows(`DELETE FROM ${SCHEMA}.daily_usage WHERE ${own}`, [id, issuer]);
      await sql.rows(`DELETE FROM ${SCHEMA}.memories WHERE ${own}`, [id, issuer]);
      return { erased: sessions.length };
    });
  }
}
