import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import type { Run } from '@app/protocol';
import { useAccount } from '../../shared/auth/account.js';
import { Field } from '../../shared/field.js';
import { Problem } from '../../shared/states.js';
import { useGraph } from '../parts/use-graph.js';
import { Comparison } from './comparison.js';
import { useFork } from './use-fork.js';

const given = (text: string): string | undefined => text.trim() || undefined;

/** The agent with which a fork would start. Another message goes back to the run's beginning, and perhaps to another agent. */
function useFirstAgent({ sessionId }: Run, seq: number, fromMessage: boolean): UseQueryResult<string> {
  const { client } = useAccount();
  return useQuery({
    queryKey: ['first-agent', sessionId, seq, fromMessage],
    queryFn: async () => (await client.evals.scene(sessionId, { seq, fromMessage })).agent,
    staleTime: Infinity,
  });
}

/** Plays a run again from one of its steps. */
export function ForkForm({ run, seq }: { run: Run; seq: number }): ReactNode {
  const graph = useGraph();
  const [fork, start] = useFork(run, seq);
  const asked = fork?.variables;
  const [message, setMessage] = useState(asked?.message ?? '');
  const [instructions, setInstructions] = useState(asked?.instructions ?? '');
  const [agent, setAgent] = useState(asked?.agent ?? '');
  const [model, setModel] = useState(asked?.model ?? '');
  const first = useFirstAgent(run, seq, given(message) !== undefined);
  const instructed = agent || first.data;
  const isRunning = fork?.status === 'pending';
  return (
    <div className="fork panel stack">
      <form
        className="stack"
        aria-label="Fork"
        onSubmit={(event) => {
          event.preventDefault();
          start({
            seq,
            message: given(message),
            instructions: given(instructions),
            agent: given(agent),
            model: given(model),
          });
        }}
      >
        <p className="quiet">
          What you leave empty stays as it is. Another message starts the run from its beginning. The model is asked for
          real, but no tool runs and the customer sees nothing.
        </p>
        <label className="field">
          Another message
          <textarea dir="auto" value={message} onChange={({ target }) => setMessage(target.value)} />
        </label>
        <label className="field">
          Other instructions{instructed && ` for ${instructed}`}
          <textarea dir="auto" value={instructions} onChange={({ target }) => setInstructions(target.value)} />
        </label>
        <div className="fields">
          <label className="field">
            Whose instructions
            <select value={agent} onChange={({ target }) => setAgent(target.value)}>
              <option value="">{first.data ? `${first.data}, who starts the fork` : 'Whoever starts the fork'}</option>
              {graph.data?.agents
                .filter(({ kind }) => kind === 'agent')
                .map(({ name }) => (
                  <option key={name} value={name}>
                    {name}
                  </option>
                ))}
            </select>
          </label>
          <Field label="Another model" value={model} onChange={setModel} />
          <button className="primary" disabled={isRunning}>
            {isRunning ? 'Running…' : 'Run the fork'}
          </button>
        </div>
        <Problem error={fork?.error ?? first.error ?? graph.error} />
      </form>
      {fork?.data && asked && <Comparison asked={asked} result={fork.data} />}
    </div>
  );
}
