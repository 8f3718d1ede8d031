import { useMemo, useSyncExternalStore } from 'react';
import { browserStorage, Shelf } from '@app/client';
import type { Person } from '@app/protocol';
import { useAccount } from '../../shared/auth/account.js';
import { STORAGE_NAME } from '../../shared/storage.js';

/* What each member of staff has written and not sent, by session or card. It is kept as the chat keeps a customer's drafts. */

const storage = browserStorage(`${STORAGE_NAME}.console`);
const listeners = new Set<() => void>();

function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  const stopWatching = storage.watch?.(listener);
  return () => {
    listeners.delete(listener);
    stopWatching?.();
  };
}

export const forgetDraftsOf = (operator: Person): Promise<void> => storage.forget(operator);

/** The change works on the stored text, and still does once its place has left the screen. */
export function useDraft(place: string): [text: string, change: (change: (text: string) => string) => void] {
  const { user } = useAccount();
  const shelf = useMemo(() => new Shelf(storage, user), [user]);
  const read = (): string => shelf.draft(place).text;
  return [
    useSyncExternalStore(subscribe, read),
    (change) => {
      shelf.putDraft(place, { text: change(read()), files: [] });
      for (const listener of listeners) listener();
    },
  ];
}
