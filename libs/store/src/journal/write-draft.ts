import { stringifyClean } from '@app/protocol';
import type { Sql } from '../database/database.js';
import type { Table } from '../database/table.js';
import { SCHEMA } from '../entities/columns.js';
import type { Draft } from './draft.js';
import type { Tables } from './tables.js';

const WON = 'EXISTS (SELECT FROM won)';

/**
 * Stores a draft's rows in one statement. The session's row is locked first, and only if its version is still the one
 * that the draft was based on; every other write hangs on that. False when another commit came first.
 */
export async function writeDraft(sql: Sql, tables: Tables, draft: Draft): Promise<boolean> {
  const { session, base } = draft;
  const values: unknown[] = [];
  const parameter = (value: unknown): string => `$${values.push(value)}`;
  const json = (rows: object[]): string => parameter(stringifyClean(rows));
  const write = <Row extends object>(table: Table<Row>, how: 'insert' | 'upsert', rows: object[]): string[] =>
    rows.length > 0 ? [table[how](json(rows), WON)] : [];

  const { sessions } = tables;
  const lock = `UPDATE ${sessions.name} SET (${sessions.columns}) = (${sessions.select(json([session]))})
    WHERE id = ${parameter(session.id)} AND version = ${parameter(base.session.version)} RETURNING 1`;
  const writes = [
    ...write(tables.runs, 'upsert', draft.changed('runs')),
    ...write(tables.calls, 'upsert', draft.changed('calls')),
    ...write(tables.cards, 'upsert', draft.changed('cards')),
    ...write(tables.messages, 'upsert', draft.changed('messages')),
    ...write(tables.history, 'insert', draft.history),
    ...write(tables.events, 'insert', draft.events),
    ...write(tables.deliveries, 'insert', draft.deliveries),
  ];

  const tokens = session.inputTokens + session.outputTokens - base.session.inputTokens - base.session.outputTokens;
  if (tokens > 0) {
    const row = [session.userId, session.issuer, draft.now.slice(0, 10), tokens, session.cost - base.session.cost];
    writes.push(`INSERT INTO ${SCHEMA}.daily_usage AS kept ("userId", issuer, day, tokens, cost)
      SELECT ${row.map(parameter).join(', ')} WHERE ${WON}
      ON CONFLICT ("userId", issuer, day)
      DO UPDATE SET tokens = kept.tokens + excluded.tokens, cost = kept.cost + excluded.cost`);
  }

  const steps = [`won AS (${lock})`, ...writes.map((statement, index) => `write_${index} AS (${statement})`)];
  return (await sql.rows(`WITH ${steps.join(', ')} SELECT 1 FROM won`, values)).length > 0;
}
