import { createStore, del, get, keys, set, type UseStore } from 'idb-keyval';
import { OutboxStorage } from './outbox-storage.js';
import type { TextStorage } from './safe-text.js';

/** The part of a browser's `window` that is used here. This library also compiles without the DOM's types. */
interface Browser extends EventTarget {
  localStorage: TextStorage;
}

/** Text in `localStorage` and files in IndexedDB, shared by the origin's tabs. Make one, and keep it. */
export function browserStorage(name = 'countersign'): OutboxStorage {
  const browser = globalThis as unknown as Browser;
  let opened: UseStore | undefined;
  const store = (): UseStore => (opened ??= createStore('countersign', 'files'));
  return new OutboxStorage({
    name,
    text: () => browser.localStorage,
    files: {
      keys: () => keys<string>(store()),
      async get(key) {
        const bytes = await get<unknown>(key, store());
        return bytes instanceof Blob ? bytes : undefined;
      },
      // A copy, since a picked file is only a pointer to a disk, on which it may change or go.
      set: async (key, bytes) => set(key, new Blob([await bytes.arrayBuffer()], { type: bytes.type }), store()),
      remove: (key) => del(key, store()),
    },
    watch(listener) {
      browser.addEventListener('storage', listener);
      return () => browser.removeEventListener('storage', listener);
    },
  });
}
