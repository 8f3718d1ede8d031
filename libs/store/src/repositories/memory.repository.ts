import { createHash } from 'node:crypto';
import { Any } from 'typeorm';
import type { Memory, Page, PageQuery } from '@app/protocol';
import type { Database } from '../database/database.js';
import { SCHEMA } from '../entities/columns.js';
import { MemoryRow } from '../entities/memory.entity.js';
import { isId } from '../ids.js';
import { folded } from '../search/folded.js';
import { readPage, whereEqual } from './paging.js';
import { searchTermsOf } from './search-terms.js';

export type Owner = Pick<Memory, 'userId' | 'issuer'>;

const TABLE = `${SCHEMA}.memories`;
const OWN = `"userId" = $1 AND issuer = $2`;

/** Reads `$3` to `$5`: the language, the text for Postgres to parse, and terms that are ready as they are. */
const WORDS = `(strip(to_tsvector($3::regconfig, $4)) || array_to_tsvector($5::text[]))`;

/** A memory whose stored words are not all folded is read again from its text, in the language `$3`. */
const FOLDED_WORDS = `CASE WHEN words::text = ${folded('words::text')} THEN words
  ELSE words || strip(to_tsvector($3::regconfig, ${folded('text')})) END`;

function wordsParameters({ userId, issuer }: Owner, language: string, text: string): unknown[] {
  const { spaced, grams } = searchTermsOf(text);
  return [userId, issuer, language, spaced, grams];
}

/** Every query but `find` takes the owner, so no result can be another user's. */
export class MemoryRepository {
  constructor(private readonly database: Database) {}

  async knowsLanguage(language: string): Promise<boolean> {
    return (await this.database.rows('SELECT FROM pg_ts_config WHERE cfgname = $1', [language])).length > 0;
  }

  /** The id under which the text is kept, whether or not it was before. Undefined if the owner has `limit` others. */
  async add(memory: Memory, language: string, limit: number): Promise<string | undefined> {
    const { id, userId, issuer, text, source, createdAt } = memory;
    const digest = createHash('sha256').update(text.normalize('NFKC').toLowerCase()).digest('base64url');
    await this.database.rows(
      `INSERT INTO ${TABLE} ("userId", issuer, words, id, text, digest, source, "createdAt")
       SELECT $1, $2, ${WORDS}, $6, $7, $8, $9, $10 WHERE (SELECT count(*) FROM ${TABLE} WHERE ${OWN}) < $11
       ON CONFLICT DO NOTHING`,
      [...wordsParameters(memory, language, text), id, text, digest, JSON.stringify(source), createdAt, limit],
    );
    return (await this.database.orm.manager.findOneBy(MemoryRow, { userId, issuer, digest }))?.id;
  }

  async find(id: string): Promise<MemoryRow | null> {
    return isId(id) ? this.database.orm.manager.findOneBy(MemoryRow, { id }) : null;
  }

  /** In the order of `ids`, without those that are gone. */
  async pick({ userId, issuer }: Owner, ids: string[]): Promise<Memory[]> {
    const rows = await this.database.orm.manager.findBy(MemoryRow, { userId, issuer, id: Any(ids) });
    return ids.flatMap((id) => rows.find((row) => row.id === id) ?? []);
  }

  /** Newest first. */
  list({ userId, issuer }: Owner, page: PageQuery): Promise<Page<MemoryRow>> {
    return readPage(whereEqual(this.database.orm.createQueryBuilder(MemoryRow, 'm'), { userId, issuer }), page, 'DESC');
  }

  /** False when the owner has no such memory. */
  async remove({ userId, issuer }: Owner, id: string): Promise<boolean> {
    return isId(id) && Boolean((await this.database.orm.manager.delete(MemoryRow, { userId, issuer, id })).affected);
  }

  /** Ids, best first. Any shared word is a match; `ts_rank` knows nothing of how rare a word is, so this is BM25's sum. */
  async matchingWords(owner: Owner, language: string, text: string, limit: number): Promise<string[]> {
    const rows = await this.database.rows<{ id: string }>(
      `WITH own AS (SELECT id, ${FOLDED_WORDS} AS words, count(*) OVER () AS total, length(words) / avg(length(words) + 0.01) OVER () AS size
         FROM ${TABLE} WHERE ${OWN}),
       hits AS (SELECT id, total, size, count(*) OVER (PARTITION BY word) AS holders
         FROM own, unnest(tsvector_to_array(words)) word WHERE word IN (SELECT unnest(tsvector_to_array(${WORDS}))))
       SELECT id FROM hits GROUP BY id
       ORDER BY sum(ln(1 + (total - holders + 0.5) / (holders + 0.5)) / (1.3 + 0.9 * size)) DESC, id DESC LIMIT $6`,
      [...wordsParameters(owner, language, text), limit],
    );
    return rows.map(({ id }) => id);
  }

  /** Ids, best first. */
  async nearest(owner: Owner, model: string, embedding: number[], least: number, limit: number): Promise<string[]> {
    const rows = await this.database.rows<{ id: string }>(
      `SELECT id FROM ${TABLE}, LATERAL (SELECT sum(a * b) AS cosine FROM unnest(embedding, $4::real[]) AS pair(a, b)) dot
       WHERE ${OWN} AND "embeddedBy" = $3 AND cosine >= $5 ORDER BY cosine DESC, id DESC LIMIT $6`,
      [owner.userId, owner.issuer, model, embedding, least, limit],
    );
    return rows.map(({ id }) => id);
  }

  /** Those that this model has not embedded come first, so an empty list means that the owner has none at all. */
  leastEmbedded(owner: Owner, model: string, limit: number): Promise<{ id: string; text: string; isDone: boolean }[]> {
    return this.database.rows(
      `SELECT id, text, "embeddedBy" IS NOT DISTINCT FROM $3 AS "isDone" FROM ${TABLE} WHERE ${OWN}
       ORDER BY 3, id DESC LIMIT $4`,
      [owner.userId, owner.issuer, model, limit],
    );
  }

  async setEmbedding(id: string, embeddedBy: string, embedding: number[]): Promise<void> {
    await this.database.orm.manager.update(MemoryRow, { id }, { embeddedBy, embedding });
  }
}
