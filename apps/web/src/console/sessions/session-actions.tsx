import { useMutation, useQueryClient } from '@tanstack/react-query';
import { Headset } from 'lucide-react';
import type { ReactNode } from 'react';
import { holderOf, isHeldBy, type Session } from '@app/protocol';
import { useAccount } from '../../shared/auth/account.js';
import { Problem } from '../../shared/states.js';
import { HandBack } from './hand-back.js';

const CANCEL_WARNING =
  'Stop this session’s work, withdraw its open cards, and void approved calls that have not started?';

export function SessionActions({ session }: { session: Session }): ReactNode {
  const { client, user } = useAccount();
  const queries = useQueryClient();
  const action = useMutation({
    mutationFn: (request: () => Promise<Session>) => request(),
    onSettled: () => queries.invalidateQueries({ queryKey: ['sessions'] }),
  });
  const { id, status } = session;
  const holder = holderOf(session);
  const from = holder ?? null;
  const takeOver = (): void => {
    if (!holder || confirm(`${holder.name} has this session. Take it over from them?`))
      action.mutate(() => client.sessions.takeOver(id, { from }));
  };
  const cancel = (): void => {
    if (confirm(CANCEL_WARNING)) action.mutate(() => client.sessions.cancel(id));
  };

  return (
    <fieldset className="row" disabled={action.isPending}>
      {isHeldBy(user, session) ? (
        <HandBack
          session={session}
          onRelease={(release) => action.mutate(() => client.sessions.release(id, { ...release, from }))}
        />
      ) : (
        <button className={holder ? undefined : 'primary'} onClick={takeOver}>
          <Headset /> {holder ? 'Take over…' : 'Take over'}
        </button>
      )}
      {status !== 'idle' && (
        <button className="danger" onClick={cancel}>
          Cancel its work…
        </button>
      )}
      <Problem error={action.error} />
    </fieldset>
  );
}
