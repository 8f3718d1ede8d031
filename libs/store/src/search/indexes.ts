import { SCHEMA } from '../entities/columns.js';
import { folded } from './folded.js';

/*
 * Indexes over expressions, so that Postgres keeps them right whichever release writes, erases or imports. They need no
 * extension. Folded text has no capitals, so a key that has one is never a trigram.
 */

export interface SearchIndex {
  /** A database keeps the index that it has, so other `keys` or `rows` need another name. */
  name: string;
  table: string;
  /** The column that holds the session's id. */
  session: string;
  keys: string;
  rows: string;
}

export const IS_MESSAGE = `type IN ('message.user', 'message.assistant', 'message.operator')`;

/** A shorter word, such as an order's number, would be found in some id by chance. */
export const SHORTEST_ID_PART = 8;
const ID_LENGTH = 36;
/** Any part of an id that is looked for covers a whole block, so an id needs 9 keys and not 36. */
const ID_BLOCK = 4;

const blockStarts = (length: number, first = 0): number[] =>
  Array.from({ length: Math.floor((length - first) / ID_BLOCK) }, (_, index) => first + index * ID_BLOCK);

/** Keys are worked out in a commit that other sessions share. A longer text gets the one key that every search asks for. */
const LONGEST_INDEXED = 8000;

const trigrams = (text: string): string =>
  `(CASE WHEN length(${text}) > ${LONGEST_INDEXED} THEN 'LONG'::tsvector ELSE ${SCHEMA}.trigrams(${folded(text)}) END)`;

const DETAILS = `coalesce("user"->>'name', '') || ' ' || "userId" || coalesce(' ' || (attention->>'reason'), '')`;
const ID_KEYS = blockStarts(ID_LENGTH).map((start) => `'ID' || substr(id, ${start + 1}, ${ID_BLOCK})`);

export const MESSAGES: SearchIndex = {
  name: 'events_search',
  table: `${SCHEMA}.events`,
  session: '"sessionId"',
  keys: trigrams(`data->>'text'`),
  rows: IS_MESSAGE,
};

export const SESSIONS: SearchIndex = {
  name: 'sessions_search',
  table: `${SCHEMA}.sessions`,
  session: 'id',
  keys: `${trigrams(DETAILS)} || array_to_tsvector(ARRAY[${ID_KEYS.join()}])`,
  // Most changes to a row are made while it runs, and each would work out its keys again.
  rows: `status <> 'running'`,
};

/** What `SESSIONS` leaves out. */
export const RUNNING_SESSIONS = `SELECT id FROM ${SESSIONS.table} WHERE status = 'running'`;

export const SEARCH_INDEXES = [MESSAGES, SESSIONS];

/** A condition. An index is not ready while it is being built, or if that was cut off. */
export const isReady = ({ name }: SearchIndex): string =>
  `EXISTS (SELECT FROM pg_index WHERE indexrelid = to_regclass('${SCHEMA}.${name}') AND indisvalid)`;

const quoted = (key: string): string => `'${key.replace(/['\\]/g, '$&$&')}'`;
const allOf = (keys: string[]): string => [...new Set(keys)].map(quoted).join(' & ');

function asIdPart(part: string): string[] {
  if (part.length < SHORTEST_ID_PART || !/^[0-9a-fs_]+$/.test(part)) return [];
  return Array.from({ length: ID_BLOCK }, (_, first) =>
    allOf(blockStarts(part.length, first).map((start) => `ID${part.slice(start, start + ID_BLOCK)}`)),
  );
}

/** A `tsquery` that the keys of every row with this part meet, and those of some others. It is folded, and not empty. */
export function keysQueryFor(part: string): string {
  const letters = Array.from(part);
  const grams = letters.slice(2).map((_, start) => letters.slice(start, start + 3).join(''));
  return [grams.length > 0 ? allOf(grams) : `${quoted(part)}:*`, 'LONG', ...asIdPart(part)].join(' | ');
}
