import type { ReactNode } from 'react';
import { Link } from 'wouter';
import type { CaseKind, CaseSource, Label } from '@app/protocol';
import { useAccount } from '../../shared/auth/account.js';
import { PagedRows } from '../../shared/paged.js';
import { Empty } from '../../shared/states.js';
import { Exact } from '../../shared/text/exact.js';
import { Time } from '../../shared/time.js';
import { Badge } from '../parts/badge.js';
import { Filter, useFilter } from '../parts/filter.js';
import { CommittedCases } from './committed-cases.js';
import { MakeCase } from './make-case.js';

const FILTERS: Record<CaseKind | 'all', string> = {
  all: 'All mistakes',
  rejection: 'Rejections',
  edit: 'Edits',
  thumbs_down: 'Thumbs down',
  failure: 'Failed runs',
  approval: 'Approvals',
};

const KINDS: Record<CaseKind, Label> = {
  rejection: ['Rejected', 'bad'],
  edit: ['Edited', 'warn'],
  thumbs_down: ['Thumbs down', 'warn'],
  failure: ['Failed run', 'bad'],
  approval: ['Approved', 'good'],
};

function SourceRow({ source: { id, kind, sessionId, at, tool, reason } }: { source: CaseSource }): ReactNode {
  return (
    <div className="record">
      <div>
        <p className="row">
          <Badge label={KINDS[kind]} /> {tool && <code>{tool}</code>}
          <span className="quiet">
            <Time at={at} /> · <Link href={`/sessions/${sessionId}`}>Session</Link>
          </span>
        </p>
        {reason && <Exact text={reason} />}
      </div>
      <MakeCase sourceId={id} />
    </div>
  );
}

export function Cases(): ReactNode {
  const { client } = useAccount();
  const filter = useFilter(FILTERS, 'all');
  const kind = filter.current === 'all' ? undefined : filter.current;
  return (
    <>
      <section className="stack tight" aria-label="From sessions">
        <h2>From sessions</h2>
        <Filter state={filter} />
        <PagedRows
          queryKey={['case-sources', kind]}
          read={(page) => client.evals.sources({ ...page, kind })}
          empty={<Empty title="Nothing to make a case from">Decisions, ratings and failed runs appear here.</Empty>}
        >
          {(source) => <SourceRow source={source} />}
        </PagedRows>
      </section>
      <CommittedCases />
    </>
  );
}
