import { Activity, CircleCheck, Coins, Inbox, type LucideIcon, Timer } from 'lucide-react';
import type { ReactNode } from 'react';
import { asLabel, inWords, type Statistics } from '@app/protocol';
import { asCost, asCount, asDuration, asPercent, counted } from '../parts/figures.js';
import { BarChart } from './bar-chart.js';
import { Panel } from './panel.js';
import { Table } from '../parts/table.js';

function tilesOf({
  runs,
  steps,
  usage,
  queue,
  timeToDecision,
}: Statistics): [LucideIcon, name: string, figure: string, detail: string][] {
  return [
    [Activity, 'Runs', asCount(runs.total), `${asCount(runs.byStatus.failed ?? 0)} failed`],
    [
      CircleCheck,
      'Steps that succeeded',
      asPercent(steps.successRate),
      `of ${asCount(steps.succeeded + steps.failed)}`,
    ],
    [Coins, 'Cost', asCost(usage.cost), counted(usage.inputTokens + usage.outputTokens, 'token')],
    [Inbox, 'Cards waiting now', asCount(queue.depth), `Oldest: ${asDuration(queue.oldestSeconds)}`],
    [
      Timer,
      'Median time to decide',
      asDuration(timeToDecision.p50Seconds),
      `95th percentile: ${asDuration(timeToDecision.p95Seconds)}`,
    ],
  ];
}

export function Dashboard({ statistics }: { statistics: Statistics }): ReactNode {
  const { series, runs, rules, tools, advice } = statistics;
  const outcomes = [
    ...Object.entries(runs.byStatus).flatMap(([status, count]) =>
      status === 'failed' ? [] : [[asLabel(status), count] as const],
    ),
    ...Object.entries(runs.byFailure).map(([code, count]) => [`Failed: ${inWords(code)}`, count] as const),
  ];
  return (
    <>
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
      <div className="panels">
        <Panel title="Runs over time">
          <BarChart bars={series.map(({ at, runs: value, failed }) => ({ at, value, failed }))} format={asCount} />
        </Panel>
        <Panel title="Cards over time">
          <BarChart bars={series.map(({ at, cards }) => ({ at, value: cards }))} format={asCount} />
        </Panel>
        <Panel title="Cost over time">
          <BarChart bars={series.map(({ at, cost }) => ({ at, value: cost }))} format={asCost} />
        </Panel>
        <Panel title="Outcomes">
          <Table
            heads={['Outcome', 'Runs', 'Share']}
            rows={outcomes.map(([name, count]) => [name, asCount(count), asPercent(count / runs.total || 0)])}
            empty="No run started in this time."
          />
        </Panel>
        <Panel title="Tools">
          <Table
            heads={['Tool', 'Calls', 'Succeeded']}
            rows={tools.map(({ tool, calls, successRate }) => [tool, asCount(calls), asPercent(successRate)])}
            empty="No tool was called in this time."
          />
        </Panel>
        {advice.given > 0 && (
          <Panel title="The advisor">
            <Table
              heads={['Its advice', 'Cards']}
              rows={[
                ['Reviewers agreed', `${asCount(advice.agreed)} (${asPercent(advice.agreementRate)})`],
                ['Reviewers decided otherwise', asCount(advice.given - advice.unsure - advice.agreed)],
                ['It was unsure', asCount(advice.unsure)],
              ]}
            />
          </Panel>
        )}
        <Panel title="Rules">
          <Table
            heads={['Rule', 'Cards', 'Approved', 'Edited', 'Wait']}
            rows={rules.map(({ rule, cards, approvalRate, editRate, p50Seconds }) => [
              rule ?? 'No rule',
              asCount(cards),
              asPercent(approvalRate),
              asPercent(editRate),
              asDuration(p50Seconds),
            ])}
            empty="No card opened in this time."
          />
        </Panel>
      </div>
    </>
  );
}
