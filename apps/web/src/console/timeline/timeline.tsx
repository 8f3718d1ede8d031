import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import type { Entry } from '@app/client';
import { allItems, inWords, type Run } from '@app/protocol';
import { useAccount } from '../../shared/auth/account.js';
import { Empty, Loaded } from '../../shared/states.js';
import { Time } from '../../shared/time.js';
import { useWasForked } from '../fork/use-fork.js';
import { Badge } from '../parts/badge.js';
import { TokensAndCost } from '../parts/cost.js';
import { asDuration, counted } from '../parts/figures.js';
import { Fold } from '../parts/fold.js';
import { RUN_STATUSES } from '../parts/outcomes.js';
import { SignalLine } from '../parts/signal-line.js';
import { Step } from './step.js';

function Steps({ run }: { run: Run }): ReactNode {
  const { client } = useAccount();
  const query = useQuery({
    queryKey: ['sessions', run.sessionId, 'trace', run.id],
    queryFn: () => client.monitoring.trace(run.id, { sent: false }),
  });
  return (
    <Loaded query={query}>
      {({ steps }) => {
        const longestMs = Math.max(1, ...steps.map((step) => ('ms' in step ? (step.ms ?? 0) : 0)));
        return (
          <ol className="items steps">
            {steps
              .filter((step) => step.type !== 'event' || step.event !== 'signal.received')
              .map((step) => (
                <Step key={step.seq} run={run} step={step} longestMs={longestMs} />
              ))}
          </ol>
        );
      }}
    </Loaded>
  );
}

function RunBlock({ run, number, isLatest }: { run: Run; number: number; isLatest: boolean }): ReactNode {
  const wasForked = useWasForked(run.id);
  const [status, tone] = RUN_STATUSES[run.status];
  const lessons = Object.entries(run.lessons).map(([agent, version]) => `${agent} version ${version}`);
  const summary = (
    <>
      <strong>Run {number}</strong>{' '}
      <Badge label={[run.failure ? `${status}: ${inWords(run.failure)}` : status, tone]} />{' '}
      <span className="quiet">
        <Time at={run.createdAt} /> · {counted(run.modelCalls, 'model call')} ·{' '}
        <TokensAndCost usage={{ tokens: run.inputTokens + run.outputTokens, cost: run.cost }} /> ·{' '}
        {asDuration(run.activeMs / 1000)} of work
        {lessons.length > 0 && ` · lessons: ${lessons.join(', ')}`}
      </span>
    </>
  );
  return (
    <Fold summary={summary} startsOpen={isLatest || wasForked}>
      <Steps run={run} />
    </Fold>
  );
}

/** A run's trace lacks the signal that started it, so signals stand between the runs, in the order of time. */
function partsOf(runs: Run[], entries: readonly Entry[]): ReactNode[] {
  const signals = entries.filter((entry) => entry.kind === 'signal');
  return [
    ...signals.map((entry) => ({ at: entry.at, part: <SignalLine key={entry.seq} entry={entry} /> })),
    ...runs.map((run, index) => ({
      at: run.createdAt,
      part: <RunBlock key={run.id} run={run} number={index + 1} isLatest={index === runs.length - 1} />,
    })),
  ]
    .sort((one, other) => Date.parse(one.at) - Date.parse(other.at))
    .map(({ part }) => part);
}

/** Each run of a session, step by step. */
export function Timeline({ sessionId, entries }: { sessionId: string; entries: readonly Entry[] }): ReactNode {
  const { client } = useAccount();
  const query = useQuery({
    queryKey: ['sessions', sessionId, 'runs'],
    queryFn: () => allItems((cursor) => client.monitoring.runs(sessionId, { cursor })),
  });
  return (
    <section className="timeline stack" aria-label="Timeline">
      <Loaded query={query}>
        {(runs) => {
          const parts = partsOf(runs, entries);
          return parts.length > 0 ? parts : <Empty title="No run has started yet" />;
        }}
      </Loaded>
    </section>
  );
}
