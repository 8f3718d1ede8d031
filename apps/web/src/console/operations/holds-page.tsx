import { useQueryClient } from '@tanstack/react-query';
import { CirclePause } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { Hold } from '@app/protocol';
import { useAccount } from '../../shared/auth/account.js';
import { Paged } from '../../shared/paged.js';
import { Problem } from '../../shared/states.js';
import { Time } from '../../shared/time.js';
import { useAction } from '../../shared/use-action.js';
import { useGraph } from '../parts/use-graph.js';
import { isOperator } from '../parts/rights.js';
import { Sheet } from '../parts/sheet.js';
import { Blank } from '../parts/blank.js';
import { WithReason } from '../parts/with-reason.js';

const queryKey = ['holds'];

function NewHold(): ReactNode {
  const { client } = useAccount();
  const queries = useQueryClient();
  const [tool, setTool] = useState('');
  const [reason, setReason] = useState('');
  const graph = useGraph();
  // The graph lacks the tools of an MCP server that has never answered, so a name can still be typed.
  const names = graph.data?.agents.flatMap((agent) =>
    agent.tools.flatMap(({ name }) => [name, `${agent.name}.${name}`]),
  );
  const put = useAction({
    mutationFn: async () => {
      // A second hold would replace the first one's reason, which the list on screen may not show yet.
      const held = (await client.holds.list()).items.find((hold) => hold.tool === tool.trim());
      if (held) throw new Error(`${held.by.name} has put ${held.tool} on hold already.`);
      return client.holds.put(tool.trim(), { reason: reason.trim() || undefined });
    },
    onSuccess: () => {
      setTool('');
      setReason('');
    },
    onSettled: () => queries.invalidateQueries({ queryKey }),
  });
  return (
    <form className="panel stack" action={() => put.mutate()}>
      <div className="fields">
        <label className="field">
          Tool
          <input
            required
            list="tools"
            placeholder="Pick one, or type its name"
            value={tool}
            onChange={({ target }) => setTool(target.value)}
          />
          <datalist id="tools">
            {[...new Set(names)].sort().map((name) => (
              <option key={name} value={name} />
            ))}
          </datalist>
        </label>
        <label className="field">
          Reason
          <input dir="auto" maxLength={2000} value={reason} onChange={({ target }) => setReason(target.value)} />
        </label>
        <button className="primary" disabled={put.isPending}>
          <CirclePause /> Put on hold
        </button>
      </div>
      <Problem error={put.error ?? graph.error} />
    </form>
  );
}

function HoldRow({ hold: { tool, reason, by, createdAt } }: { hold: Hold }): ReactNode {
  const { client, user } = useAccount();
  const queries = useQueryClient();
  const lift = useAction({
    mutationFn: (why: string | undefined) => client.holds.lift(tool, { reason: why }),
    onSuccess: () => queries.invalidateQueries({ queryKey }),
  });
  return (
    <li className="record">
      <div>
        <code>{tool}</code>
        <p dir="auto">{reason}</p>
        <p className="quiet">
          <bdi>{by.name}</bdi> · <Time at={createdAt} />
        </p>
        <Problem error={lift.error} />
      </div>
      {isOperator(user) && (
        <WithReason
          label="Lift"
          warning="The policy alone decides its calls again. Open cards stay open."
          isPending={lift.isPending}
          onConfirm={lift.mutate}
        />
      )}
    </li>
  );
}

export function HoldsPage(): ReactNode {
  const { client, user } = useAccount();
  return (
    <Sheet title="Holds" about="While a tool is on hold, calls that the policy would let through go to review instead.">
      {isOperator(user) && <NewHold />}
      <Paged
        queryKey={queryKey}
        read={() => client.holds.list()}
        refreshEveryMs={15_000}
        empty={<Blank icon={CirclePause} title="No tool is on hold" />}
      >
        {(holds) => (
          <ul className="items records">
            {holds.map((hold) => (
              <HoldRow key={hold.tool} hold={hold} />
            ))}
          </ul>
        )}
      </Paged>
    </Sheet>
  );
}
