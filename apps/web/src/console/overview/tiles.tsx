import { Activity, Coins, Inbox, type LucideIcon, Timer, Wrench } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Statistics } from '@app/protocol';
import { Cost } from '../parts/cost.js';
import { asCount, asDuration, counted } from '../parts/figures.js';

type Tile = [LucideIcon, name: string, figure: ReactNode, detail: string];

function tilesOf({ runs, calls, costs, queue, timeToDecision }: Statistics): Tile[] {
  const fates = (['ran', 'failed', 'stopped', 'open'] as const).map((fate) => `${asCount(calls[fate])}\u00a0${fate}`);
  return [
    [Activity, 'Runs', asCount(runs.total), `${asCount(runs.byStatus.failed ?? 0)} failed`],
    [Wrench, 'Tool calls', asCount(calls.total), fates.join(', ')],
    [Coins, 'Cost', <Cost key="cost" usage={costs.total} />, counted(costs.total.tokens, 'token')],
    [Inbox, 'Cards waiting now', asCount(queue.depth), `Oldest: ${asDuration(queue.oldestSeconds)}`],
    [
      Timer,
      'Median time to decide',
      asDuration(timeToDecision.p50Seconds),
      `95th percentile: ${asDuration(timeToDecision.p95Seconds)}`,
    ],
  ];
}

export function Tiles({ statistics }: { statistics: Statistics }): ReactNode {
  return (
    <dl className="tiles">
      {tilesOf(statistics).map(([Icon, name, figure, detail]) => (
        <div key={name} className="panel">
          <dt className="quiet">
            {name} <Icon />
          </dt>
          <dd className="figure">{figure}</dd>
          <dd className="quiet">{detail}</dd>
        </div>
      ))}
    </dl>
  );
}
