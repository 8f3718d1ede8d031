import { useMutation } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { useAccount } from '../../shared/auth/account.js';
import { Field } from '../../shared/field.js';
import { Problem } from '../../shared/states.js';
import { useGraph } from '../parts/use-graph.js';
import { Comparison } from './comparison.js';

const given = (text: string): string | undefined => text.trim() || undefined;

/** Plays a run again from one of its steps. */
export function ForkForm({ sessionId, seq }: { sessionId: string; seq: number }): ReactNode {
  const { client } = useAccount();
  const graph = useGraph();
  const [message, setMessage] = useState('');
  const [instructions, setInstructions] = useState('');
  const [agent, setAgent] = useState('');
  const [model, setModel] = useState('');
  const fork = useMutation({
    mutationFn: () =>
      client.evals.fork(sessionId, {
        seq,
        message: given(message),
        instructions: given(instructions),
        agent: given(agent),
        model: given(model),
      }),
  });
  return (
    <div className="fork panel stack">
      <form
        className="stack"
        aria-label="Fork"
        onSubmit={(event) => {
          event.preventDefault();
          fork.mutate();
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
          Other instructions
          <textarea dir="auto" value={instructions} onChange={({ target }) => setInstructions(target.value)} />
        </label>
        <div className="fields">
          <label className="field">
            Whose instructions
            <select value={agent} onChange={({ target }) => setAgent(target.value)}>
              <option value="">The agent at this step</option>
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
          <button className="primary" disabled={fork.isPending}>
            {fork.isPending ? 'Running…' : 'Run the fork'}
          </button>
        </div>
        <Problem error={fork.error ?? graph.error} />
      </form>
      {fork.data && <Comparison result={fork.data} />}
    </div>
  );
}
