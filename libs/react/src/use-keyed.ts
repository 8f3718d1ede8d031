import { useCallback, useState } from 'react';
import type { Client } from '@app/client';

/** State that belongs to one client and one key. What was set for another is never shown, not even for one render. */
export function useKeyed<Value>(
  client: Client,
  key: string | null,
  initial: Value,
): [Value, (change: Partial<Value>) => void] {
  const [kept, setKept] = useState<{ client: Client; key: string | null; value: Partial<Value> }>();
  const change = useCallback(
    (value: Partial<Value>) =>
      setKept((last) => ({
        client,
        key,
        value: last?.client === client && last.key === key ? { ...last.value, ...value } : value,
      })),
    [client, key],
  );
  return [kept?.client === client && kept.key === key ? { ...initial, ...kept.value } : initial, change];
}
