import type { StateAdapter } from 'chat';

const KEPT_MS = 10_000;

const nothing = (): Promise<void> => Promise.resolve();

/**
 * What the Chat SDK is given as its store. Our rows are the only state, so this holds a value just long enough for one
 * request. The adapters would otherwise keep a person's email for days, and so match a click to whom it once belonged.
 */
export function briefState(): StateAdapter {
  const values = new Map<string, unknown>();
  const set = async (key: string, value: unknown): Promise<void> => {
    values.set(key, value);
    setTimeout(() => values.get(key) === value && values.delete(key), KEPT_MS).unref();
  };
  return {
    get: async <Value>(key: string) => (values.get(key) as Value | undefined) ?? null,
    set,
    setIfNotExists: async (key, value) => !values.has(key) && set(key, value).then(() => true),
    delete: async (key) => void values.delete(key),
    // The rest is for bots that hold conversations. We answer no message.
    acquireLock: async (threadId, ms) => ({ threadId, token: '', expiresAt: Date.now() + ms }),
    extendLock: async () => true,
    isSubscribed: async () => false,
    getList: async () => [],
    dequeue: async () => null,
    enqueue: async () => 0,
    queueDepth: async () => 0,
    appendToList: nothing,
    releaseLock: nothing,
    forceReleaseLock: nothing,
    subscribe: nothing,
    unsubscribe: nothing,
    connect: nothing,
    disconnect: nothing,
  };
}
