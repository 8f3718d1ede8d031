import { type ReactNode, useEffect, useEffectEvent } from 'react';
import { ClientError } from '@app/client';
import { useAccount } from '../shared/auth/account.js';
import { Problem } from '../shared/states.js';

/** Why a press failed. Word that the server is away goes when it is back, and leaves the button to press again. */
export function ActionProblem({ action }: { action: { error: Error | null; reset: () => void } }): ReactNode {
  const { client } = useAccount();
  const isPassing = action.error instanceof ClientError && action.error.isPassing;
  const onBack = useEffectEvent(() => action.reset());
  useEffect(() => {
    if (!isPassing) return undefined;
    const reset = (): void => onBack();
    const stop = client.onStatus((status) => status === 'online' && reset());
    addEventListener('online', reset);
    return () => {
      stop();
      removeEventListener('online', reset);
    };
  }, [client, isPassing]);
  return <Problem error={action.error} />;
}
