import { fold, searchWordsOf, type SessionQuery } from '@app/protocol';
import { SCHEMA } from '../entities/columns.js';
import { folded } from './folded.js';
import { IS_MESSAGE, SHORTEST_ID_PART } from './indexes.js';

/** Something that a session must hold, in a message or in one of `details`. */
export interface Term {
  /** Folded. */
  part: string;
  /** Expressions over the session `s`. The index `SESSIONS` must cover each. */
  details: string[];
}

/** A match would give away what it was found in, so only an operator's search looks at the reason. */
export function termsOf({ search, text }: SessionQuery, isOperator: boolean): Term[] {
  const words = searchWordsOf(search ?? '').map((part) => {
    const details = [`"s"."user"->>'name'`, '"s"."userId"'];
    if (part.length >= SHORTEST_ID_PART) details.push('"s"."id"');
    if (isOperator) details.push(`"s"."attention"->>'reason'`);
    return { part, details };
  });
  return text ? [...words, { part: fold(text).trim(), details: [] }] : words;
}

/** The condition on the session `s` that decides a match. `parameter` stands for the term's part. */
export function holds({ details }: Term, parameter: string): string {
  const isIn = (text: string): string => `strpos(${folded(text)}, ${parameter}) > 0`;
  // Without the OFFSET, Postgres may read the messages of all sessions before it looks at the first.
  const inMessage = `EXISTS (SELECT FROM ${SCHEMA}.events t
    WHERE t."sessionId" = "s"."id" AND ${IS_MESSAGE} AND ${isIn(`t.data->>'text'`)} OFFSET 0)`;
  return details.length > 0 ? `(${isIn(`concat_ws(' ', ${details.join()})`)} OR ${inMessage})` : inMessage;
}
