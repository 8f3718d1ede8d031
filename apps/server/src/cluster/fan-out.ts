import { once } from 'node:events';
import { setImmediate } from 'node:timers/promises';
import type { ServerOptions } from 'socket.io';
import { ConfigError, messageOf } from '@app/config';
import { ATTACHMENTS_TABLE, openNotifyPool } from '@app/store';

type Report = (error: unknown, doing: string) => void;

/** How nodes hear from each other. */
export interface FanOut {
  adapter: ServerOptions['adapter'];
  close(): Promise<void>;
}

export async function overPostgres(url: string, report: Report): Promise<FanOut> {
  const { createAdapter } = await import('@socket.io/postgres-adapter');
  const pool = await openNotifyPool(url, report);
  const errorHandler = (error: Error): void => report(error, 'talking to other nodes');
  const acquired = once(pool, 'acquire');
  const adapter = createAdapter(pool, { channelPrefix: 'countersign', tableName: ATTACHMENTS_TABLE, errorHandler });
  // An adapter that is closed before it has taken hold of its connection never gives it back, and the pool never ends.
  await acquired;
  await setImmediate();
  return { adapter, close: () => pool.end() };
}

export async function overRedis(url: string, report: Report): Promise<FanOut> {
  const [{ createAdapter }, { Redis }] = await Promise.all([
    import('@socket.io/redis-streams-adapter'),
    import('ioredis'),
  ]);
  const onError = (error: Error): void => report(error, 'talking to Redis');
  const client = new Redis(url, { lazyConnect: true });
  let cause: unknown;
  client.on('error', (error) => (cause = error));
  try {
    await client.connect();
  } catch (error) {
    client.disconnect();
    throw new ConfigError(`Cannot connect to Redis: ${messageOf(cause ?? error)}. Start it, or unset REDIS_URL.`, {
      cause: error,
    });
  }
  // The adapter makes connections of its own from this one, and does not listen for their errors.
  const duplicate = client.duplicate.bind(client);
  Object.assign(client.on('error', onError), {
    duplicate: () => duplicate({ maxRetriesPerRequest: null }).on('error', onError),
  });
  const adapter = createAdapter(client, {
    streamName: 'countersign',
    channelPrefix: 'countersign',
    onlyPlaintext: true,
  });
  return { adapter, close: async () => client.disconnect() };
}
