import type { Database, Sql } from '../database/database.js';
import { isReady, keysQueryFor, MESSAGES, RUNNING_SESSIONS, SEARCH_INDEXES, SESSIONS } from './indexes.js';
import { holds, type Term } from './terms.js';

/** About a hundred sessions. */
const SAMPLED_PAGES = 8;
/** With this many matches in the sample, reading from the newest session fills a page sooner than the index does. */
const COMMON = 5;
const MOST_ROWS = 10_000;

const IF_READY = `SELECT WHERE ${SEARCH_INDEXES.map(isReady).join(' AND ')}`;
/**
 * Postgres would work out each row's keys anew if the LIMIT tempted it to scan, or if its bitmap of matches outgrew its
 * memory. It would also compile these statements, which takes far longer than to run them.
 */
const PLANNING = `SET LOCAL enable_seqscan = off; SET LOCAL work_mem = '64MB'; SET LOCAL jit = off`;

const SAMPLE = `${SESSIONS.table} s TABLESAMPLE SYSTEM (least(100,
  100.0 * ${SAMPLED_PAGES} * current_setting('block_size')::int / greatest(1, pg_relation_size('${SESSIONS.table}'))))`;

/**
 * Postgres has no statistics for parts of texts, so a sample decides. It gives the rarest term if that is rare, the two
 * rarest if the terms are common but do not meet, and otherwise none.
 */
async function termsToLookUp(sql: Sql, terms: Term[]): Promise<Term[]> {
  const sample = await sql.rows<{ has: boolean[] }>(
    `SELECT ARRAY[${terms.map((term, index) => holds(term, `$${index + 1}`)).join()}] AS has FROM ${SAMPLE}`,
    terms.map(({ part }) => part),
  );
  const rarestFirst = terms
    .map((term, index) => ({ term, count: sample.filter(({ has }) => has[index]).length }))
    .toSorted((one, other) => one.count - other.count || other.term.part.length - one.term.part.length);
  const isOneRare = rarestFirst.some(({ count }) => count < COMMON);
  if (!isOneRare && sample.some(({ has }) => has.every(Boolean))) return [];
  return rarestFirst.slice(0, isOneRare ? 1 : 2).map(({ term }) => term);
}

function lookUp({ details }: Term, index: number): string {
  const selects = (details.length > 0 ? SEARCH_INDEXES : [MESSAGES]).map(
    ({ table, session, keys, rows }) =>
      `SELECT ${session} AS id FROM ${table} WHERE ${rows} AND (${keys}) @@ $${index + 1}::tsquery`,
  );
  if (details.length > 0) selects.push(RUNNING_SESSIONS);
  return `(${selects.join(' UNION ALL ')})`;
}

/**
 * The ids of all sessions that hold every term, and of some that do not. Undefined if the indexes are of no help: they
 * are not ready, or too many sessions match.
 */
export async function candidatesFor(database: Database, terms: Term[]): Promise<string[] | undefined> {
  const filled = terms.filter(({ part }) => part);
  if (filled.length === 0) return undefined;
  return database.transaction(async (sql) => {
    const ready = await sql.rows(`${PLANNING}; ${IF_READY}`);
    const chosen = ready.length > 0 ? await termsToLookUp(sql, filled) : [];
    if (chosen.length === 0) return undefined;
    const found = await sql.rows<{ id: string }>(
      `${chosen.map(lookUp).join(' INTERSECT ')} LIMIT ${MOST_ROWS}`,
      chosen.map(({ part }) => keysQueryFor(part)),
    );
    return found.length < MOST_ROWS ? [...new Set(found.map(({ id }) => id))] : undefined;
  });
}
