import { useMutation, useQuery, useQueryClient } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import type { EvalJob, Label } from '@app/protocol';
import { useAccount } from '../../shared/auth/account.js';
import { Paged } from '../../shared/paged.js';
import { Problem } from '../../shared/states.js';
import { Time } from '../../shared/time.js';
import { Badge } from './badge.js';
import { Fold } from './fold.js';

const POLL_MS = 1000;

const UNFINISHED: Record<Exclude<EvalJob['status'], 'done'>, Label> = {
  running: ['Running', 'info'],
  failed: ['Did not finish', 'bad'],
};

/** How one kind of study is shown once it is done. */
interface Presentation {
  labelOf: (study: EvalJob) => Label;
  reportOf: (study: EvalJob) => ReactNode;
}

interface BlockProps extends Presentation {
  listed: EvalJob;
  isLatest: boolean;
}

/** A report can be long, so only a study that is running is read again, and not the list. */
function EvalJobBlock({ listed, isLatest, labelOf, reportOf }: BlockProps): ReactNode {
  const { client } = useAccount();
  const polled = useQuery({
    queryKey: ['study', listed.id],
    queryFn: () => client.evals.study(listed.id),
    enabled: listed.status === 'running',
    refetchInterval: ({ state }) => (state.data ?? listed).status === 'running' && POLL_MS,
  });
  const study = listed.status === 'running' ? (polled.data ?? listed) : listed;
  const { status, by, createdAt, problem } = study;
  const summary = (
    <>
      <Badge label={status === 'done' ? labelOf(study) : UNFINISHED[status]} />{' '}
      <span className="quiet">
        <Time at={createdAt} /> · <bdi>{by?.name ?? 'nightly'}</bdi>
      </span>
    </>
  );
  return (
    <Fold summary={summary} startsOpen={isLatest}>
      {status === 'running' && <p className="activity">The server is working on it, and goes on if you leave.</p>}
      {status === 'running' && <Problem error={polled.error} />}
      <div className="stack tight">
        {problem && <p className="callout bad">{problem}</p>}
        {reportOf(study)}
      </div>
    </Fold>
  );
}

interface Props extends Presentation {
  kind: EvalJob['kind'];
  title: string;
  /** The text of the button that starts one. Without it, there is none. */
  action?: string;
  empty: ReactNode;
}

/** Evals, or rounds of learning, newest first. */
export function EvalJobs({ kind, title, action, empty, ...presentation }: Props): ReactNode {
  const { client } = useAccount();
  const queries = useQueryClient();
  const start = useMutation({
    mutationFn: () => client.evals.start({ kind }),
    // After a refusal too: the one that is in the way may not be listed yet.
    onSettled: () => queries.invalidateQueries({ queryKey: ['studies', kind] }),
  });
  return (
    <section className="stack" aria-label={title}>
      <div className="row spread">
        <h2>{title}</h2>
        {action && (
          <button className="primary" disabled={start.isPending} onClick={() => start.mutate()}>
            {action}
          </button>
        )}
      </div>
      <Problem error={start.error} />
      <Paged queryKey={['studies', kind]} read={(page) => client.evals.studies({ ...page, kind })} empty={empty}>
        {(studies, more) => (
          <>
            {studies.map((study, index) => (
              <EvalJobBlock key={study.id} listed={study} isLatest={index === 0} {...presentation} />
            ))}
            {more && <button onClick={more}>Show older ones</button>}
          </>
        )}
      </Paged>
    </section>
  );
}
