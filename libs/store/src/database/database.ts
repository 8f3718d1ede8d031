import type { PoolConfig, QueryConfig } from 'pg';
import type { DataSource } from 'typeorm';
import { Connections, type ErrorReporter, type Send } from './connections.js';
import { openOrm, poolOf, routeStatements } from './orm.js';

export type { ErrorReporter };

/** A Postgres server, or the embedded database in a data directory. */
export type DatabaseLocation = { url: string; poolSize?: number } | { directory: string };

export interface Sql {
  rows<Row>(text: string, values?: unknown[]): Promise<Row[]>;
  /** For a fixed text that runs often: each connection plans it once. */
  prepared<Row>(text: string, values: unknown[]): Promise<Row[]>;
}

/** What the embedded database adds to a plain connection. */
export interface EmbeddedDatabase {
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

function sqlOver(send: Send): Sql {
  const run = async <Row>(query: QueryConfig): Promise<Row[]> => {
    // Several statements in one text give a list of results.
    const results = [await send(query)].flat();
    return results.flatMap((result): Row[] => result.rows);
  };
  return {
    rows: (text, values) => run({ text, values }),
    prepared: (text, values) => run({ text, values, name: nameOf(text) }),
  };
}

/** One pool, shared by TypeORM, the queue and hand-written SQL. The embedded database has a single connection. */
export class Database implements Sql {
  readonly connections: Connections;
  private readonly sql: Sql;

  private constructor(
    readonly orm: DataSource,
    readonly report: ErrorReporter,
    readonly embedded?: EmbeddedDatabase,
  ) {
    this.connections = new Connections(poolOf(orm), report, embedded !== undefined);
    const send: Send = (query) => this.connections.alone(query);
    this.sql = sqlOver(send);
    routeStatements(orm, send);
  }

  static async connect(pool: PoolConfig, report: ErrorReporter, embedded?: EmbeddedDatabase): Promise<Database> {
    return new Database(await openOrm(pool, report), report, embedded);
  }

  rows<Row>(text: string, values?: unknown[]): Promise<Row[]> {
    return this.sql.rows(text, values);
  }

  prepared<Row>(text: string, values: unknown[]): Promise<Row[]> {
    return this.sql.prepared(text, values);
  }

  /** `work` must use the `Sql` that it is given: on the embedded database, any other query waits for it for ever. */
  transaction<Result>(work: (sql: Sql) => Promise<Result>): Promise<Result> {
    return this.connections.transaction((send) => work(sqlOver(send)));
  }

  async close(): Promise<void> {
    await this.orm.destroy();
    await this.embedded?.close();
  }
}
