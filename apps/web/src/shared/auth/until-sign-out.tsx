import { type ReactNode, useCallback, useEffect, useSyncExternalStore } from 'react';
import { useAccount } from './account.js';
import { signOuts } from './sign-outs.js';
import type { PageName } from './token-store.js';

interface Props {
  page: PageName;
  /** When this tab's sign-in began. */
  since: number;
  onSignOut: () => void;
  children: ReactNode;
}

/** Shows its children until this person signs out, in any tab. */
export function UntilSignOut({ page, since, onSignOut, children }: Props): ReactNode {
  const { user } = useAccount();
  const subscribe = useCallback(
    (listener: () => void) => {
      const stop = signOuts[page].subscribe(listener);
      // A page that the Back button restores has heard nothing meanwhile.
      addEventListener('pageshow', listener);
      return () => {
        stop();
        removeEventListener('pageshow', listener);
      };
    },
    [page],
  );
  const isOver = useSyncExternalStore(subscribe, () => signOuts[page].lastOf(user) > since);
  useEffect(() => {
    if (isOver) onSignOut();
  }, [isOver, onSignOut]);
  return isOver ? null : children;
}
