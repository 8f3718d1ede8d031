import pg from 'pg';
import { greet } from '../database/connections.js';
import type { Database } from '../database/database.js';
import { poolOf } from '../database/orm.js';
import { SCHEMA } from '../entities/columns.js';
import { isReady, SEARCH_INDEXES, type SearchIndex } from './indexes.js';

/** A table of this size is indexed in a moment, so writes may as well wait for it. */
const SMALL_BYTES = 1_000_000;
const RETRY_MS = 5 * 60_000;
/** Every search reads the entries that are not sorted in yet. The default allows 4 MB of them. */
const PENDING_KB = 256;

/** For a transaction, since a pooler would not keep a longer one for us. */
const LOCK = `hashtext('${SCHEMA}.search')`;
/** Postgres goes on with a build whose node has gone, and with it the lock. */
const IS_BUILDING = `EXISTS (SELECT FROM pg_stat_progress_create_index
  WHERE datname = current_database() AND (relid IS NULL OR relid = ANY ('{${SEARCH_INDEXES.map(({ table }) => table).join()}}'::regclass[])))`;

function stepsToBuild({ name, table, keys, rows }: SearchIndex, manner: 'CONCURRENTLY' | ''): string[] {
  return [
    // A build that was cut off leaves an index that nothing can use.
    `DROP INDEX ${manner} IF EXISTS ${SCHEMA}.${name}`,
    `CREATE INDEX ${manner} ${name} ON ${table} USING gin ((${keys}))
       WITH (gin_pending_list_limit = ${PENDING_KB}) WHERE ${rows}`,
  ];
}

/** Or each ANALYZE would work out the keys of thousands of rows. A build that outlived its node still lacks this step. */
const lastStep = ({ name }: SearchIndex): string => `ALTER INDEX ${SCHEMA}.${name} ALTER COLUMN 1 SET STATISTICS 0`;

const isFinished = (index: SearchIndex): string => `${isReady(index)} AND EXISTS (
  SELECT FROM pg_attribute WHERE attrelid = to_regclass('${SCHEMA}.${index.name}') AND attstattarget = 0)`;

/** Builds the search indexes that a database lacks. Search gives the same answers without them, slowly. */
export class SearchIndexer {
  private clients: pg.Client[] = [];
  private building: Promise<void> | undefined;
  private timer: NodeJS.Timeout | undefined;
  private isStopped = false;

  constructor(private readonly database: Database) {}

  /** A large table on a server is indexed after this returns, while all nodes go on writing to it. */
  async start(): Promise<void> {
    for (const index of await this.missing()) await this.buildIfQuick(index);
    if ((await this.missing()).length > 0) this.keepBuilding();
  }

  async stop(): Promise<void> {
    this.isStopped = true;
    clearTimeout(this.timer);
    await this.disconnect();
    await this.building;
  }

  /** None where Postgres takes bytes for characters, or lacks some that folding names. */
  private async missing(): Promise<SearchIndex[]> {
    const [state] = await this.database.rows<{ ready: boolean[] }>(
      `SELECT ARRAY[${SEARCH_INDEXES.map(isFinished).join()}] AS ready WHERE getdatabaseencoding() = 'UTF8'`,
    );
    return SEARCH_INDEXES.filter((_, place) => state?.ready[place] === false);
  }

  private buildIfQuick(index: SearchIndex): Promise<void> {
    return this.database.transaction(async (sql) => {
      const allows = async (condition: string) => (await sql.rows(`SELECT WHERE ${condition}`)).length > 0;
      const isSmall = `pg_table_size('${index.table}') < ${SMALL_BYTES} AND NOT ${IS_BUILDING}`;
      // The embedded database has no other node to hold up.
      if (!this.database.embedded && !(await allows(`${isSmall} AND pg_try_advisory_xact_lock(${LOCK})`))) return;
      if (await allows(`NOT ${isReady(index)}`)) for (const step of stepsToBuild(index, '')) await sql.rows(step);
      await sql.rows(lastStep(index));
    });
  }

  private keepBuilding(): void {
    this.building = this.buildConcurrently()
      .catch((error: unknown) => {
        // Stopping breaks the connections on purpose.
        if (!this.isStopped) this.database.report(error, 'building the search indexes');
        return false;
      })
      .then(async (isDone) => {
        await this.disconnect();
        if (!isDone && !this.isStopped) this.timer = setTimeout(() => this.keepBuilding(), RETRY_MS).unref();
      });
  }

  /** False if another is at it. The lock has a connection of its own, since such a build cannot be in a transaction. */
  private async buildConcurrently(): Promise<boolean> {
    const holder = await this.connect();
    await holder.query('BEGIN ISOLATION LEVEL READ COMMITTED; SET LOCAL idle_in_transaction_session_timeout = 0');
    const turn = await holder.query(`SELECT WHERE NOT ${IS_BUILDING} AND pg_try_advisory_xact_lock(${LOCK})`);
    if (turn.rows.length === 0) return false;
    const builder = await this.connect();
    if ((await greet(builder)).isDirect) await builder.query('SET statement_timeout = 0; SET lock_timeout = 0');
    for (const index of SEARCH_INDEXES) {
      const isBuilt = (await builder.query(`SELECT WHERE ${isReady(index)}`)).rows.length > 0;
      for (const step of [...(isBuilt ? [] : stepsToBuild(index, 'CONCURRENTLY')), lastStep(index)])
        await builder.query(step);
    }
    return true;
  }

  /** Outside the pool, which may be small, and which could not close before the build ends. */
  private async connect(): Promise<pg.Client> {
    const client = new pg.Client(poolOf(this.database.orm).options);
    client.on('error', (error) => this.database.report(error, 'building the search indexes'));
    await client.connect();
    this.clients.push(client);
    if (this.isStopped) throw new Error('The store has closed.');
    return client;
  }

  private async disconnect(): Promise<void> {
    await Promise.all(this.clients.splice(0).map((client) => client.end()));
  }
}
