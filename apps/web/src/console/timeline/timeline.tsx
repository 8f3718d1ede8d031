import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { allItems, type Run } from '@app/protocol';
import { useAccount } from '../../shared/auth/account.js';
import { Empty, Loaded } from '../../shared/states.js';
import { inWords } from '../../shared/text/words.js';
import { Time } from '../../shared/time.js';
import { Badge } from '../parts/badge.js';
import { asCost, asCount, asDuration, counted } from '../parts/figures.js';
import { Fold } from '../parts/fold.js';
import { RUN_STATUSES } from '../parts/outcomes.js';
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
            {steps.map((step) => (
              <Step key={step.seq} run={run} step={step} longestMs={longestMs} />
            ))}
          </ol>
        );
      }}
    </Loaded>
  );
}

function RunBlock({ run, number, isLatest }: { run: Run; number: number; isLatest: boolean }): ReactNode {
  const [status, tone] = RUN_STATUSES[run.status];
  const lessons = Object.entries(run.lessons).map(([agent, version]) => `${agent} version ${version}`);
  const summary = (
    <>
      <strong>Run {number}</strong>{' '}
      <Badge label={[run.failure ? `${status}: ${inWords(run.failure)}` : status, tone]} />{' '}
      <span className="quiet">
        <Time at={run.createdAt} /> · {counted(run.modelCalls, 'model call')} ·{' '}
        {asCount(run.inputTokens + run.outputTokens)} tokens · cost {asCost(run.cost)} ·{' '}
        {asDuration(run.activeMs / 1000)} of work
        {lessons.length > 0 && ` · lessons: ${lessons.join(', ')}`}
      </span>
    </>
  );
  return (
    <Fold summary={summary} startsOpen={isLatest}>
      <Steps run={run} />
    </Fold>
  );
}

/** Each run of a session, step by step. */
export function Timeline({ sessionId }: { sessionId: string }): ReactNode {
  const { client } = useAccount();
  const query = useQuery({
    queryKey: ['sessions', sessionId, 'runs'],
    queryFn: () => allItems((cursor) => client.monitoring.runs(sessionId, { cursor })),
  });
  return (
    <section className="timeline stack" aria-label="Timeline">
      <Loaded query={query}>
        {(runs) =>
          runs.length === 0 ? (
            <Empty title="No run has started yet" />
          ) : (
            runs.map((run, index) => (
              <RunBlock key={run.id} run={run} number={index + 1} isLatest={index === runs.length - 1} />
            ))
          )
        }
      </Loaded>
    </section>
  );
}
