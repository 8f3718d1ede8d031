import type { ClientBase, Pool, PoolClient, QueryConfig, QueryResult } from 'pg';
import { errorCode } from './store-error.js';
import { asOutage, DatabaseUnavailable, isReadOnly } from './unavailable.js';

export type ErrorReporter = (error: unknown, doing: string) => void;

export type Send = (query: QueryConfig) => Promise<QueryResult>;

/** Our locking is written for this level, and the database's default may be a stricter one. */
const BEGIN = 'BEGIN ISOLATION LEVEL READ COMMITTED';
const SERIALIZATION_FAILURE = '40001';

interface Standing {
  /** Not behind a pooler, where a setting or a prepared statement may not be there next time. */
  isDirect: boolean;
  isReadOnly: boolean;
}

/**
 * Also makes our settings, unless that would leave them on a connection that a pooler lends to others. Postgres
 * overrates a batch of lookups, and would spend 60 ms compiling one that runs in 2.
 */
export async function greet(client: ClientBase): Promise<Standing> {
  // A pooler makes up the process id that it gives a client.
  const { rows } = await client.query<Standing>(
    `SELECT current_setting('transaction_read_only')::boolean AS "isReadOnly",
       CASE WHEN pg_backend_pid() = $1 THEN set_config('default_transaction_isolation', 'read committed', false)
         || set_config('jit', 'off', false) END
         IS NOT NULL AS "isDirect"`,
    [Reflect.get(client, 'processID')],
  );
  return { isDirect: false, isReadOnly: false, ...rows[0] };
}

/** Every statement goes through here, whichever library wrote it, so that all meet an outage in the same way. */
export class Connections {
  /** By `performance.now()`. */
  lastOutageAt = -Infinity;
  /** The connections that have found their server writable since one last found it not to be. */
  private trusted = new WeakSet<PoolClient>();
  private readonly greeted = new WeakMap<PoolClient, Standing>();

  constructor(
    private readonly pool: Pool,
    private readonly report: ErrorReporter,
    private readonly isEmbedded: boolean,
  ) {}

  /**
   * One statement, in one round trip. Behind a pooler it runs at the database's default level, and a stricter one
   * refuses it whole if it meets another's write. Then it runs again at ours.
   */
  async alone(query: QueryConfig): Promise<QueryResult> {
    try {
      // pg-boss sends whole transactions as one text.
      if (/^\s*BEGIN;/.test(query.text))
        return await this.rollingBack((send) => send({ ...query, text: query.text.replace('BEGIN', BEGIN) }));
      return await this.holding((client) => this.send(client, query));
    } catch (error) {
      if (errorCode(error) !== SERIALIZATION_FAILURE) throw error;
      return this.transaction((send) => send(query));
    }
  }

  transaction<Result>(work: (send: Send) => Promise<Result>): Promise<Result> {
    return this.rollingBack(async (send) => {
      // The time-out frees the locks of a node that freezes here. The embedded database has no other node.
      await send({ text: this.isEmbedded ? BEGIN : `${BEGIN}; SET LOCAL idle_in_transaction_session_timeout = '10s'` });
      const result = await work(send);
      await send({ text: 'COMMIT' });
      return result;
    });
  }

  private rollingBack<Result>(work: (send: Send) => Promise<Result>): Promise<Result> {
    return this.holding(async (client) => {
      try {
        return await work((query) => this.send(client, query));
      } catch (error) {
        await client.query('ROLLBACK').catch(() => this.trusted.delete(client));
        throw error;
      }
    });
  }

  private async holding<Result>(work: (client: PoolClient) => Promise<Result>): Promise<Result> {
    const client = await this.checkOut().catch((error: unknown) => {
      if (this.pool.ending) throw error;
      // Whatever keeps us from a database that we had reached is an outage: a password that is being rotated too.
      throw this.noted(asOutage(error) ?? new DatabaseUnavailable('unreachable', error));
    });
    try {
      return await work(client);
    } finally {
      client.release(!this.trusted.has(client));
    }
  }

  /** A read-only server may be a primary that is being replaced, so a connection to one serves once and is not kept. */
  private async checkOut(): Promise<PoolClient> {
    // PGlite answers in microtasks, so a chain of queries would starve sockets and timers.
    if (this.isEmbedded) await new Promise(setImmediate);
    const client = await this.pool.connect();
    if (this.trusted.has(client)) return client;
    if (this.greeted.has(client)) {
      client.release(true);
      return this.checkOut();
    }
    // A connection that breaks while checked out emits an error as well as failing its query.
    client.on('error', (error) => this.report(error, 'using a database connection'));
    const standing = await greet(client).catch((error: unknown) => {
      client.release(true);
      throw error;
    });
    this.greeted.set(client, standing);
    if (!standing.isReadOnly) this.trusted.add(client);
    return client;
  }

  private async send(client: PoolClient, query: QueryConfig): Promise<QueryResult> {
    const mayPrepare = this.isEmbedded || this.greeted.get(client)?.isDirect;
    try {
      return await client.query(mayPrepare ? query : { ...query, name: undefined });
    } catch (error) {
      const outage = asOutage(error);
      if (!outage) throw error;
      // The embedded database has no other connection to turn to.
      if (!this.isEmbedded) this.distrust(client, error);
      throw this.noted(outage);
    }
  }

  private distrust(client: PoolClient, error: unknown): void {
    // After a failover the rest of the pool is on the old primary too, where reads would succeed and be out of date.
    if (isReadOnly(error)) this.trusted = new WeakSet();
    else this.trusted.delete(client);
  }

  private noted(outage: DatabaseUnavailable): DatabaseUnavailable {
    this.lastOutageAt = performance.now();
    return outage;
  }
}
