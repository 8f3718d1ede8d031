import type { ReactNode } from 'react';
import { useAccount } from '../../shared/auth/account.js';
import { Paged } from '../../shared/paged.js';
import { useSite } from '../../shared/site.js';
import { Empty } from '../../shared/states.js';
import { isOperator } from '../parts/rights.js';
import { Versions } from './versions.js';
import { Rounds } from './rounds.js';

export function Lessons(): ReactNode {
  const { client, user } = useAccount();
  const { learns } = useSite();
  return (
    <>
      {!learns && (
        <p className="callout info loading">
          Learning is off, so no lesson reaches an agent. It is turned on with “learning” in the config.
        </p>
      )}
      <Paged
        queryKey={['lessons']}
        read={() => client.lessons.list()}
        refreshEveryMs={10_000}
        empty={<Empty title="No agent has lessons yet">New ones come to the queue as a card.</Empty>}
      >
        {(books) =>
          books
            .toSorted((one, other) => one.agent.localeCompare(other.agent))
            .map((book) => <Versions key={book.agent} book={book} />)
        }
      </Paged>
      {isOperator(user) && <Rounds />}
    </>
  );
}
