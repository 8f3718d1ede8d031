import type { ReactNode } from 'react';
import type { Statistics } from '@app/protocol';
import { asCost, asCount, asDay, asMoment } from '../parts/figures.js';
import { BarChart } from './bar-chart.js';
import { Panel } from './panel.js';

const DAY_SECONDS = 86_400;

export function Charts({ statistics: { series, bucketSeconds, costs } }: { statistics: Statistics }): ReactNode {
  const buckets = series.map((one) => ({ ...one, when: (bucketSeconds < DAY_SECONDS ? asMoment : asDay)(one.at) }));
  return (
    <>
      <Panel title="Runs over time">
        <BarChart
          bars={buckets.map(({ at, when, runs, failed }) => ({ at, when, value: runs, failed }))}
          format={asCount}
        />
      </Panel>
      <Panel title="Cards over time">
        <BarChart bars={buckets.map(({ at, when, cards }) => ({ at, when, value: cards }))} format={asCount} />
      </Panel>
      <Panel title="Cost over time">
        <BarChart
          bars={buckets.map(({ at, when, totalCost }) => ({ at, when, value: totalCost }))}
          format={(cost) => asCost(cost, costs.currency)}
          empty={costs.total.unpricedTokens > 0 ? 'No price set.' : undefined}
        />
      </Panel>
    </>
  );
}
