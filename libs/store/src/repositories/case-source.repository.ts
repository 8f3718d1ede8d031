import { CASE_SOURCE_ID, caseKindSchema, type CaseSource, type CaseSourceQuery, type Page } from '@app/protocol';
import type { Database } from '../database/database.js';
import { SCHEMA } from '../entities/columns.js';
import { pageById } from './paging.js';

/**
 * A customer who says no to a confirmation may only have changed their mind, so only reviews count. Of an answer's
 * ratings, only the last does.
 */
const SOURCES = `SELECT * FROM (
  SELECT e."sessionId" || '-' || e.seq AS id, e."sessionId", e.seq, e.at, coalesce(a.tool, a.target) AS tool,
    coalesce(a.votes -> -1 ->> 'reason', e.data->>'comment', e.data->>'message') AS reason,
    CASE WHEN e.type = 'run.failed' THEN 'failure'
      WHEN e.data->>'rating' = 'down' THEN CASE WHEN NOT EXISTS (
        SELECT FROM ${SCHEMA}.events later WHERE later."sessionId" = e."sessionId" AND later.seq > e.seq
          AND later.type = e.type AND later.data->>'messageId' = e.data->>'messageId') THEN 'thumbs_down' END
      WHEN a.action <> 'review' OR a.kind NOT IN ('tool', 'handoff', 'sample') THEN NULL
      WHEN e.data->>'status' = 'rejected' THEN 'rejection'
      WHEN e.data->>'status' = 'approved' THEN CASE WHEN a.edited THEN 'edit' ELSE 'approval' END END AS kind
  FROM ${SCHEMA}.events e LEFT JOIN ${SCHEMA}.approvals a ON a.id = e.data->>'approvalId'
  WHERE e.type IN ('run.failed', 'message.rated', 'approval.resolved')) sources`;

const MISTAKES = caseKindSchema.options.filter((kind) => kind !== 'approval');

/** The events that say whether an agent did well. */
export class CaseSourceRepository {
  constructor(private readonly database: Database) {}

  async find(id: string): Promise<CaseSource | undefined> {
    const [, sessionId, seq] = CASE_SOURCE_ID.exec(id) ?? [];
    if (!sessionId) return undefined;
    return (await this.read(`WHERE "sessionId" = $1 AND seq = $2 AND kind IS NOT NULL`, [sessionId, seq]))[0];
  }

  /** Newest first. */
  list({ kind, sessionId, from, ...page }: CaseSourceQuery): Promise<Page<CaseSource>> {
    return pageById(page, (count, cursor = '') => {
      const [, lastSession, lastSeq] = CASE_SOURCE_ID.exec(cursor) ?? [];
      return this.read(
        `WHERE kind = ANY ($1) AND at >= $2 AND ($3::text IS NULL OR "sessionId" = $3)
         AND ($4::text IS NULL OR (at, "sessionId", seq) < ((SELECT at FROM ${SCHEMA}.events WHERE "sessionId" = $4 AND seq = $5), $4, $5))
       ORDER BY at DESC, "sessionId" DESC, seq DESC LIMIT $6`,
        [
          kind ? [kind] : MISTAKES,
          from ? new Date(from).toISOString() : '-infinity',
          sessionId,
          lastSession,
          lastSeq,
          count,
        ],
      );
    });
  }

  private async read(rest: string, values: unknown[]): Promise<CaseSource[]> {
    const rows = await this.database.rows<CaseSource>(`${SOURCES} ${rest}`, values);
    return rows.map((row) => ({ ...row, at: new Date(row.at).toISOString() }));
  }
}
