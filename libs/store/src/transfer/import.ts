import type { z } from 'zod';
import { nameIfFree } from '../app-name.js';
import type { Sql } from '../database/database.js';
import { StoreError } from '../database/store-error.js';
import type { Table } from '../database/table.js';
import { DatabaseUnavailable } from '../database/unavailable.js';
import { SCHEMA } from '../entities/columns.js';
import { migrations } from '../migrations/index.js';
import type { NewJob } from '../queue/job.js';
import { discardTotals } from '../statistics/totals-builder.js';
import type { Store } from '../store.js';
import { headerSchema, lineSchema, NO_IDLE_TIMEOUT, transferredTables } from './format.js';

const BATCH_LENGTH = 2_000_000;
const JOB_BATCH = 5000;

const refusal = (problem: string, cause?: unknown): StoreError =>
  new StoreError(`Nothing was imported: ${problem}`, { cause });

function parseLine<Schema extends z.ZodType>(schema: Schema, line: string, number: number): z.output<Schema> {
  try {
    return schema.parse(JSON.parse(line));
  } catch (error) {
    throw refusal(`line ${number} is not what \`countersign export\` writes. Export again.`, error);
  }
}

async function takeHeader(sql: Sql, line: string): Promise<void> {
  const { migrations: written, app } = parseLine(headerSchema, line, 1);
  if (written.length === 0 || written.some((name, index) => name !== migrations[index]?.name))
    throw refusal(`the file is in another format (${written.at(-1)}). Import it with the release that wrote it.`);
  const owner = app && (await nameIfFree(sql, app));
  if (owner !== app)
    throw refusal(`the file is of the app "${app}", and this database belongs to "${owner}". Import into a new one.`);
}

async function insertRows(sql: Sql, tables: Map<string, Table<object>>, lines: AsyncIterable<string>): Promise<number> {
  let batch = { table: undefined as Table<object> | undefined, rows: [] as object[], length: 0 };
  let [number, rows, declared]: [number, number, number?] = [0, 0];
  const flush = async (next?: Table<object>): Promise<void> => {
    try {
      if (batch.table) await sql.rows(batch.table.insert('$1'), [JSON.stringify(batch.rows)]);
    } catch (error) {
      if (error instanceof DatabaseUnavailable) throw error;
      throw refusal(`a row up to line ${number} does not fit (${error instanceof Error ? error.message : ''}).`, error);
    }
    batch = { table: next, rows: [], length: 0 };
  };
  for await (const text of lines) {
    number += 1;
    // An editor may have added a byte order mark or a blank line.
    const line = text.trim();
    if (number === 1) await takeHeader(sql, line);
    if (number === 1 || line === '') continue;
    const parsed = parseLine(lineSchema, line, number);
    if ('rows' in parsed) {
      declared = parsed.rows;
      continue;
    }
    const table = tables.get(parsed.table);
    if (!table) throw refusal(`line ${number} is of a table that this release does not have.`);
    if (table !== batch.table || batch.length > BATCH_LENGTH) await flush(table);
    batch.rows.push(parsed.row);
    batch.length += line.length;
    rows += 1;
  }
  if (declared !== rows) throw refusal(`the file is incomplete after ${rows} rows. Export again.`);
  await flush();
  return rows;
}

/** The queue is not exported: each job follows from a row. A new job's attempts count from 0 again. */
function jobsFor(sql: Sql): Promise<NewJob[]> {
  return sql.rows<NewJob>(
    `WITH working AS (
       UPDATE ${SCHEMA}.sessions SET epoch = 0, "epochCommits" = 0 WHERE "jobId" IS NOT NULL RETURNING id, "jobId")
     SELECT 'advance' AS queue, "jobId" AS id, json_build_object('sessionId', id) AS data, now() AS "startAfter" FROM working
     UNION ALL
     SELECT CASE WHEN channel IS NULL THEN 'webhook' ELSE 'notify' END, "jobId", json_build_object('deliveryId', id), "nextAttemptAt"
       FROM ${SCHEMA}.deliveries WHERE "jobId" IS NOT NULL
     UNION ALL
     SELECT 'timer', gen_random_uuid()::text, json_build_object('sessionId', "sessionId", 'approvalId', id), due
       FROM ${SCHEMA}.approvals, unnest(ARRAY["expiresAt", (escalation->>'at')::timestamptz]) AS due
       WHERE status = 'pending' AND due IS NOT NULL
     UNION ALL
     SELECT 'timer', gen_random_uuid()::text, json_build_object('sessionId', "sessionId", 'approvalId', "approvalId"), now()
       FROM ${SCHEMA}.calls WHERE status = 'waiting'
     UNION ALL
     SELECT 'timer', gen_random_uuid()::text, json_build_object('sessionId', "sessionId", 'callId', id), (deferral->>'expiresAt')::timestamptz
       FROM ${SCHEMA}.calls WHERE status = 'deferred'`,
  );
}

/** Loads an export into an empty database, whole or not at all. Returns the number of rows. */
export function importData({ database, queue }: Store, lines: AsyncIterable<string>): Promise<number> {
  const tables = transferredTables(database);
  return database.transaction(async (sql) => {
    await sql.rows(NO_IDLE_TIMEOUT);
    for (const { name } of tables.values()) {
      const [row] = await sql.rows(`SELECT 1 FROM ${name} LIMIT 1`);
      if (row) throw refusal('this database holds data already. Import into a new one.');
    }
    const rows = await insertRows(sql, tables, lines);
    // Starting an eval job over would spend its cap a second time.
    await sql.rows(
      `UPDATE ${SCHEMA}.studies SET status = 'failed', problem = 'It was cut off by an export.' WHERE status = 'running'`,
    );
    await discardTotals(sql);
    const jobs = await jobsFor(sql);
    while (jobs.length > 0) await queue.add(jobs.splice(0, JOB_BATCH), sql);
    return rows;
  });
}
