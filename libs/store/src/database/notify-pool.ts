import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import pg from 'pg';
import { SCHEMA } from '../entities/columns.js';
import { type ErrorReporter, greet } from './connections.js';
import { errorCode, StoreError } from './store-error.js';
import { isReadOnly } from './unavailable.js';

export const ATTACHMENTS_TABLE = `${SCHEMA}.socket_io_attachments`;

const PROBE_TIMEOUT_MS = 5000;
const FIX = 'Set COUNTERSIGN_LISTEN_URL to a URL that reaches Postgres directly, or set REDIS_URL.';

/**
 * If a connection is lost during the adapter's LISTEN, it connects again twice: for the error, and for the end. The two
 * would hold the whole pool, and nothing would be published again. So it is told only of the end.
 */
function hideListenErrors(client: pg.PoolClient, onError: (error: Error) => void): void {
  const query: (...parts: unknown[]) => Promise<unknown> = client.query.bind(client);
  const endInstead = (error: Error): Promise<never> => {
    onError(error);
    client.end().catch(onError);
    return new Promise(() => {});
  };
  const isListen = (text: unknown): boolean => typeof text === 'string' && text.startsWith('LISTEN "');
  Object.assign(client, {
    query: (...parts: unknown[]) => (isListen(parts[0]) ? query(...parts).catch(endInstead) : query(...parts)),
  });
}

/** socket.io's adapter neither listens for errors on its connection nor gives a dead one back to the pool. */
function releaseDeadClients(pool: pg.Pool, report: ErrorReporter): void {
  const checkedOut = new Set<pg.PoolClient>();
  const onError = (error: Error): void => report(error, 'listening to other nodes');
  pool.on('error', onError);
  pool.on('acquire', (client) => checkedOut.add(client));
  pool.on('release', (error, client) => {
    checkedOut.delete(client);
    // Nothing more will be heard on a demoted primary. The adapter connects again when its connection ends.
    if (isReadOnly(error)) for (const listener of checkedOut) listener.end().catch(onError);
  });
  pool.on('connect', (client) => {
    client.on('error', onError);
    hideListenErrors(client, onError);
    client.on('end', () => checkedOut.has(client) && client.release(true));
  });
}

/** A standby refuses LISTEN, and the adapter would then keep the connection for good. */
async function requireWritable(client: pg.ClientBase): Promise<void> {
  if ((await greet(client)).isReadOnly) throw new Error('the database is read-only');
}

async function probe(pool: pg.Pool): Promise<void> {
  const channel = `countersign_probe_${randomBytes(8).toString('hex')}`;
  const listener = await pool.connect();
  try {
    await listener.query(`LISTEN ${channel}`);
    const heard = once(listener, 'notification', { signal: AbortSignal.timeout(PROBE_TIMEOUT_MS) });
    await Promise.all([heard, pool.query(`NOTIFY ${channel}`)]);
    await listener.query(`UNLISTEN ${channel}`);
  } finally {
    listener.release();
  }
}

/** Two connections for LISTEN and NOTIFY, one each, which keeps messages in order. Checks that a message arrives. */
export async function openNotifyPool(url: string, report: ErrorReporter): Promise<pg.Pool> {
  const options = { max: 2, idleTimeoutMillis: 0, connectionTimeoutMillis: 10_000, keepAlive: true };
  const pool = new pg.Pool({
    connectionString: url,
    application_name: 'countersign',
    // oxlint-disable-next-line typescript/no-misused-promises -- The pool awaits it, though its types do not say so.
    onConnect: requireWritable,
    ...options,
  });
  releaseDeadClients(pool, report);
  try {
    await probe(pool);
    return pool;
  } catch (error) {
    await pool.end();
    const cause =
      errorCode(error) === 'ABORT_ERR'
        ? 'NOTIFY does not arrive, as happens behind a pooler in transaction mode.'
        : `LISTEN failed: ${(error instanceof Error && error.message) || errorCode(error)}.`;
    throw new StoreError(`${cause} ${FIX}`, { cause: error });
  }
}
