import type { ReactNode } from 'react';
import type { CommittedCase } from '@app/protocol';
import { useAccount } from '../../shared/auth/account.js';
import { Paged } from '../../shared/paged.js';
import { useSite } from '../../shared/site.js';
import { Empty } from '../../shared/states.js';
import { Value } from '../../shared/text/value.js';
import { Fold } from '../parts/fold.js';
import { sentencesOf } from './expectation-words.js';

function Case({ one: { id, place, messages, expect } }: { one: CommittedCase }): ReactNode {
  const { currency } = useSite().pricing;
  return (
    <Fold className="step" summary={<bdi>{id}</bdi>}>
      <Value value={{ file: place, theCustomerWrites: messages, expected: sentencesOf(expect, currency) }} />
    </Fold>
  );
}

export function CommittedCases(): ReactNode {
  const { client } = useAccount();
  return (
    <section className="stack tight" aria-label="Committed cases">
      <h2>Committed cases</h2>
      <Paged
        queryKey={['cases']}
        read={() => client.evals.cases()}
        empty={
          <Empty title="No case is deployed">
            The server reads them from the folder “evals”, or the one that “evals.cases” names.
          </Empty>
        }
      >
        {(cases) => cases.map((one) => <Case key={one.id} one={one} />)}
      </Paged>
    </section>
  );
}
