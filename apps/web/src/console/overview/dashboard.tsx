import type { ReactNode } from 'react';
import { asLabel, inWords, type Statistics } from '@app/protocol';
import { asCount, asDuration, asMoment, asPercent } from '../parts/figures.js';
import { Table } from '../parts/table.js';
import { Charts } from './charts.js';
import { Costs } from './costs.js';
import { Panel } from './panel.js';
import { viewersTimeZone } from './ranges.js';
import { Tiles } from './tiles.js';

export function Dashboard({ statistics }: { statistics: Statistics }): ReactNode {
  const { from, runs, rules, tools, advice, costs } = statistics;
  const outcomes = [
    ...Object.entries(runs.byStatus).flatMap(([status, count]) =>
      status === 'failed' ? [] : [[asLabel(status), count] as const],
    ),
    ...Object.entries(runs.byFailure).map(([code, count]) => [`Failed: ${inWords(code)}`, count] as const),
  ];
  return (
    <>
      <p className="quiet">
        Since {asMoment(from)}, in your time zone ({viewersTimeZone()}).
      </p>
      <Tiles statistics={statistics} />
      <div className="panels">
        <Charts statistics={statistics} />
        <Costs costs={costs} />
        <Panel title="Outcomes">
          <Table
            heads={['Outcome', 'Runs', 'Share']}
            rows={outcomes.map(([name, count]) => [name, asCount(count), asPercent(count / runs.total || 0)])}
            empty="No run started in this time."
          />
        </Panel>
        <Panel title="Tools">
          <Table
            heads={['Tool', 'Calls', 'Ran', 'Failed', 'Stopped', 'Open']}
            rows={tools.map(({ tool, calls, ran, failed, stopped, open }) => [
              tool,
              ...[calls, ran, failed, stopped, open].map(asCount),
            ])}
            empty="No tool was called in this time."
          />
          {tools.length > 0 && (
            <p className="quiet">
              A failed call ended in an error, or had invalid arguments. A stopped one was rejected, denied, cancelled
              or otherwise kept from running. An open one waits, is under way, or may have run.
            </p>
          )}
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
        <Panel title="Cards by rule">
          <Table
            heads={['Rule', 'Cards', 'Decided', 'Lapsed', 'Open']}
            rows={rules.map(({ rule, cards, decided, open }) => [
              rule ?? 'No rule',
              ...[cards, decided, cards - decided - open, open].map(asCount),
            ])}
            empty="No card opened in this time."
          />
          {rules.length > 0 && <p className="quiet">A lapsed card expired, was withdrawn or went out of date.</p>}
        </Panel>
        <Panel title="Decisions by rule">
          <Table
            heads={['Rule', 'Approved', 'Edited', 'Wait']}
            rows={rules
              .filter(({ decided }) => decided > 0)
              .map(({ rule, approved, decided, editRate, p50Seconds }) => [
                rule ?? 'No rule',
                `${asCount(approved)} of ${asCount(decided)}`,
                asPercent(editRate),
                asDuration(p50Seconds),
              ])}
            empty="No card of this time has been decided."
          />
        </Panel>
      </div>
    </>
  );
}
