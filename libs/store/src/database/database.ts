import type { Pool, PoolClient, PoolConfig, QueryConfig } from 'pg';
import { DataSource } from 'typeorm';
import type { PostgresDriver } from 'typeorm/driver/postgres/PostgresDriver.js';
import { SCHEMA } from '../entities/columns.js';
import { entities } from '../entities/index.js';
import { migrations } from '../migrations/index.js';
import { rethrowMarked } from './unavailable.js';

/** A Postgres server, or the embedded database in a data directory. */
export type DatabaseLocation = { url: string; poolSize?: number } | { directory: string };

export type ErrorReporter = (error: unknown, doing: string) => void;

export interface Sql {
  rows<Row>(text: string, values?: unknown[]): Promise<Row[]>;
  /** For a fixed text that runs often: each connection plans it once. */
  prepared<Row>(text: string, values: unknown[]): Promise<Row[]>;
}

/** What the embedded database adds to a plain connection. */
export interface Embedding {
  /** Tells commands that find the directory locked where its server listens. */
  announce(url: string): void;
  close(): Promise<void>;
}

const statementNames = new Map<string, string>();

function nameOf(text: string): string {
  const name = statementNames.get(text) ?? `countersign_${statementNames.size}`;
  statementNames.set(text, name);
  return name;
}

function sqlOver(client: Pool | PoolClient, mayPrepare: boolean): Sql {
  const run = async <Row>(query: QueryConfig): Promise<Row[]> => {
    // Several statements in one text give a list of results.
    const results = [await client.query(query).catch(rethrowMarked)].flat();
    return results.flatMap((result): Row[] => result.rows);
  };
  return {
    rows: (text, values) => run({ text, values }),
    prepared: (text, values) => run({ text, values, name: mayPrepare ? nameOf(text) : undefined }),
  };
}

/** A pooler makes up the process id that it gives a client. Behind one, a prepared statement may not be there next time. */
async function isDirect(pool: Pool): Promise<boolean> {
  const client = await pool.connect();
  try {
    const { rows } = await client.query<{ pid: number }>('SELECT pg_backend_pid() AS pid');
    return rows[0]?.pid === Reflect.get(client, 'processID');
  } finally {
    client.release();
  }
}

const poolOf = (orm: DataSource): Pool => (orm.driver as PostgresDriver).master;

/** One pool, shared by TypeORM, the queue and hand-written SQL. The embedded database has a single connection. */
export class Database implements Sql {
  readonly pool: Pool;
  private readonly sql: Sql;

  private constructor(
    readonly orm: DataSource,
    readonly report: ErrorReporter,
    private readonly mayPrepare: boolean,
    readonly embedding?: Embedding,
  ) {
    this.pool = poolOf(orm);
    this.sql = sqlOver(this.pool, mayPrepare);
    // A connection that breaks while checked out emits an error as well as failing its query.
    this.pool.on('acquire', (client) => {
      if (!client.listeners('error').includes(this.onBrokenConnection)) client.on('error', this.onBrokenConnection);
    });
  }

  static async connect(pool: PoolConfig, report: ErrorReporter, embedding?: Embedding): Promise<Database> {
    const orm = new DataSource({
      type: 'postgres',
      schema: SCHEMA,
      entities,
      migrations,
      installExtensions: false,
      extra: pool,
      poolErrorHandler: (error: unknown) => report(error, 'keeping a database connection'),
    });
    await orm.initialize();
    return new Database(orm, report, embedding !== undefined || (await isDirect(poolOf(orm))), embedding);
  }

  private readonly onBrokenConnection = (error: Error): void => this.report(error, 'using a database connection');

  rows<Row>(text: string, values?: unknown[]): Promise<Row[]> {
    return this.sql.rows(text, values);
  }

  prepared<Row>(text: string, values: unknown[]): Promise<Row[]> {
    return this.sql.prepared(text, values);
  }

  /** `work` must use the `Sql` that it is given: on the embedded database, any other query waits for it for ever. */
  async transaction<Result>(work: (sql: Sql) => Promise<Result>): Promise<Result> {
    const client = await this.pool.connect().catch(rethrowMarked);
    const sql = sqlOver(client, this.mayPrepare);
    let broken = false;
    try {
      // The time-out frees the locks of a node that freezes here. The embedded database has no other node.
      await sql.rows(this.embedding ? 'BEGIN' : `BEGIN; SET LOCAL idle_in_transaction_session_timeout = '10s'`);
      const result = await work(sql);
      await sql.rows('COMMIT');
      return result;
    } catch (error) {
      await client.query('ROLLBACK').catch(() => (broken = true));
      throw error;
    } finally {
      client.release(broken);
    }
  }

  async close(): Promise<void> {
    await this.orm.destroy();
    await this.embedding?.close();
  }
}
