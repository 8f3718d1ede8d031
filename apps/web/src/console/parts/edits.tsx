import type { ReactNode } from 'react';
import { type Approval, listOf } from '@app/protocol';
import { Exact } from '../../shared/text/exact.js';
import { Time } from '../../shared/time.js';
import { Changes } from './changes.js';
import { changesBetween } from './leaves.js';

/** Who changed what, from what. A note that went with a vote is shown with that vote. */
export function Edits({ card: { edits = [], votes = [] } }: { card: Approval }): ReactNode {
  return edits.map(({ by, at, from, to, note, fallenVotes }, index) => (
    <div key={index} className="callout warn stack tight" role="group" aria-label="Edit">
      <strong>
        <bdi>{by.name}</bdi> changed the arguments <Time at={at} />
      </strong>
      <Changes changes={changesBetween(from, to)} />
      {note && !votes.some((vote) => vote.at === at) && (
        <p>
          Staff-only note: <Exact text={note} />
        </p>
      )}
      {fallenVotes.length > 0 && (
        <p>
          Votes that no longer count: <bdi>{listOf(fallenVotes.map((vote) => vote.by.name))}</bdi>
        </p>
      )}
    </div>
  ));
}
