import { useQueryClient } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import type { LessonVersions, Rollback } from '@app/protocol';
import { useAccount } from '../../shared/auth/account.js';
import { Problem } from '../../shared/states.js';
import { Value } from '../../shared/text/value.js';
import { Time } from '../../shared/time.js';
import { useAction } from '../../shared/use-action.js';
import { Badge } from '../parts/badge.js';
import { Fold } from '../parts/fold.js';
import { WithReason } from '../parts/with-reason.js';

function Version({
  version: { version, lessons, approvalId, at },
}: {
  version: LessonVersions['versions'][number];
}): ReactNode {
  return (
    <div>
      <p className="quiet">
        Version {version} · approved <Time at={at} /> · <Link href={`/cards/${approvalId}?show=decided`}>Its card</Link>
      </p>
      <Value value={lessons} />
    </div>
  );
}

/** One agent's lessons. */
export function Versions({ book: { agent, active, versions } }: { book: LessonVersions }): ReactNode {
  const { client } = useAccount();
  const queries = useQueryClient();
  const rollBack = useAction({
    mutationFn: ({ version, reason }: Rollback) => client.lessons.rollBack(agent, version, reason),
    onSettled: () => queries.invalidateQueries({ queryKey: ['lessons'] }),
  });
  const current = versions.find(({ version }) => version === active);
  const previous = versions.find(({ version }) => version === current?.previous);
  const others = versions.filter((version) => version !== current).toReversed();
  const target = previous ? `version ${previous.version}` : 'no lessons';
  return (
    <section className="panel stack tight" aria-label={agent}>
      <div className="row spread">
        <h2>
          {agent}{' '}
          <Badge label={current ? [`Version ${current.version} is active`, 'good'] : ['None active', 'neutral']} />
        </h2>
        {current && (
          <WithReason
            key={current.version}
            label="Roll back"
            className="danger"
            warning={`This takes ${agent} back to ${target}. Only a new card can undo that.`}
            isPending={rollBack.isPending}
            onConfirm={(reason, done) => rollBack.mutate({ version: current.version, reason }, done)}
          />
        )}
      </div>
      <Problem error={rollBack.error} />
      {current && <Version version={current} />}
      {others.length > 0 && (
        <Fold className="step" summary={`Other versions (${others.length})`}>
          <div className="stack">
            {others.map((version) => (
              <Version key={version.version} version={version} />
            ))}
          </div>
        </Fold>
      )}
    </section>
  );
}
