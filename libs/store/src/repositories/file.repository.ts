import type { FileInfo, Person } from '@app/protocol';
import type { Database, Sql } from '../database/database.js';
import { SCHEMA } from '../entities/columns.js';
import { FileRow } from '../entities/file.entity.js';
import { isId } from '../ids.js';

const FILES = `${SCHEMA}.files`;
const A_DAY = `interval '1 day'`;

type Owner = Pick<Person, 'id' | 'issuer'>;
export type NewFile = Omit<FileRow, 'createdAt' | 'expiresAt'>;

export class FileRepository {
  constructor(private readonly database: Database) {}

  /** In bytes, over all of the user's sessions. */
  async uploadedWithinADay({ id, issuer }: Owner, sql: Sql = this.database): Promise<number> {
    const [row] = await sql.rows<{ bytes: number }>(
      `SELECT coalesce(sum(f.size), 0)::float8 AS bytes FROM ${SCHEMA}.sessions s JOIN ${FILES} f ON f."sessionId" = s.id
       WHERE s."userId" = $1 AND s.issuer = $2 AND f."createdAt" > now() - ${A_DAY}`,
      [id, issuer],
    );
    return row?.bytes ?? 0;
  }

  /** A file that is there already only has its day begun again. One user's uploads take turns, on all nodes. */
  add(file: NewFile, owner: Owner, maxWithinADay: number): Promise<'stored' | 'over_limit' | 'no_session'> {
    const { id, sessionId, name, type, size, bytes } = file;
    return this.database.transaction(async (sql) => {
      await sql.rows(`SELECT pg_advisory_xact_lock(hashtext('${FILES}'), hashtext($1))`, [owner.id]);
      const [session] = await sql.rows(`SELECT id FROM ${SCHEMA}.sessions WHERE id = $1 FOR KEY SHARE`, [sessionId]);
      if (!session) return 'no_session';
      const [known] = await sql.rows(
        `UPDATE ${FILES} SET "expiresAt" = CASE WHEN "expiresAt" IS NOT NULL THEN now() + ${A_DAY} END WHERE id = $1 RETURNING id`,
        [id],
      );
      if (known) return 'stored';
      if ((await this.uploadedWithinADay(owner, sql)) + size > maxWithinADay) return 'over_limit';
      await sql.rows(
        `INSERT INTO ${FILES} (id, "sessionId", name, type, size, bytes, "createdAt", "expiresAt")
         VALUES ($1, $2, $3, $4, $5, $6, now(), now() + ${A_DAY})`,
        [id, sessionId, name, type, size, bytes],
      );
      return 'stored';
    });
  }

  /** For files that a message is about to name. Gives those that the session has, in no order. */
  keep(sessionId: string, ids: string[]): Promise<FileInfo[]> {
    return this.database.rows(
      `UPDATE ${FILES} SET "expiresAt" = NULL WHERE "sessionId" = $1 AND id = ANY ($2) RETURNING id, name, type, size`,
      [sessionId, ids],
    );
  }

  async hasOfSize(sessionId: string, size: number): Promise<boolean> {
    const found = await this.database.rows(
      `SELECT 1 FROM ${FILES} WHERE "sessionId" = $1 AND size = $2::float8 LIMIT 1`,
      [sessionId, size],
    );
    return found.length > 0;
  }

  async sessionOf(id: string): Promise<string | undefined> {
    const [row] = isId(id)
      ? await this.database.rows<FileRow>(`SELECT "sessionId" FROM ${FILES} WHERE id = $1`, [id])
      : [];
    return row?.sessionId;
  }

  /** The only query that reads the bytes. */
  read(sessionId: string, id: string): Promise<FileRow | null> {
    return this.database.orm.manager.findOneBy(FileRow, { sessionId, id });
  }

  async deleteUnsent(): Promise<void> {
    await this.database.rows(
      `DELETE FROM ${FILES} WHERE id IN (SELECT id FROM ${FILES} WHERE "expiresAt" < now() FOR UPDATE SKIP LOCKED)`,
    );
  }
}
