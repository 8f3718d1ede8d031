import { useMutation, useQuery, useQueryClient } from '@tanstack/react-query';
import { Headset, Undo2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { Session } from '@app/protocol';
import { useAccount } from '../../shared/auth/account.js';
import { Problem } from '../../shared/states.js';

const CANCEL_WARNING =
  'Stop this session’s work, withdraw its open cards, and void approved calls that have not started?';

export function SessionActions({ session: { id, status, agent } }: { session: Session }): ReactNode {
  const { sessions } = useAccount().client;
  const queries = useQueryClient();
  const [chosen, setChosen] = useState<string>();
  const agents = useQuery({ queryKey: ['agents'], queryFn: () => sessions.agents() });
  const action = useMutation({
    mutationFn: (request: () => Promise<Session>) => request(),
    onSuccess: () => queries.invalidateQueries({ queryKey: ['sessions'] }),
  });
  const names = new Set([agent, ...(agents.data?.items.map(({ name }) => name) ?? [])]);
  const cancel = (): void => {
    if (confirm(CANCEL_WARNING)) action.mutate(() => sessions.cancel(id));
  };

  return (
    <fieldset className="row" disabled={action.isPending}>
      {status === 'human' ? (
        <>
          <select
            aria-label="Agent to hand back to"
            value={chosen ?? agent}
            onChange={({ target }) => setChosen(target.value)}
          >
            {[...names].map((name) => (
              <option key={name} value={name}>
                {name}
              </option>
            ))}
          </select>
          <button onClick={() => action.mutate(() => sessions.release(id, { agent: chosen }))}>
            <Undo2 /> Hand back
          </button>
        </>
      ) : (
        <button className="primary" onClick={() => action.mutate(() => sessions.takeOver(id))}>
          <Headset /> Take over
        </button>
      )}
      {status !== 'idle' && (
        <button className="danger" onClick={cancel}>
          Cancel its work…
        </button>
      )}
      <Problem error={action.error ?? agents.error} />
    </fieldset>
  );
}
