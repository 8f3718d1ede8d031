import type { ReactNode } from 'react';
import { type Approval, asLabel, listOf, VERBS, type Vote } from '@app/protocol';
import { Exact } from '../../shared/text/exact.js';
import { Time } from '../../shared/time.js';
import { Section } from './section.js';

const anyOf = (roles: string[]): string => listOf(roles, 'disjunction');

function decidersOf({ action, kind, approvals = 1, roles = [] }: Approval): string {
  if (action === 'confirm') return 'The customer, in the chat.';
  const who = approvals > 1 ? `${approvals} different reviewers` : 'One reviewer';
  const role = roles.length > 0 ? ` with the ${anyOf(roles)} role` : '';
  if (kind === 'unknown_outcome' && approvals > 1)
    return `To run it again: ${who}${role}. To mark it as done or failed: one of them.`;
  return `${who}${role}.${approvals > 1 ? ' One rejection ends it.' : ''}`;
}

function VoteLine({ vote: { by, via, decision, at, reason, note } }: { vote: Vote }): ReactNode {
  return (
    <li className="vote">
      <bdi>{by.name}</bdi> {VERBS[decision]}
      {via && via !== 'http' && via !== 'socket' && ` in ${asLabel(via)}`} <Time at={at} />
      {reason && (
        <p>
          <span className="quiet">Told the model:</span> <Exact text={reason} />
        </p>
      )}
      {note && (
        <p>
          <span className="quiet">Staff-only note:</span> <Exact text={note} />
        </p>
      )}
    </li>
  );
}

/** Who must decide and by when, and the votes so far. */
export function Terms({ card }: { card: Approval }): ReactNode {
  const { status, expiresAt, escalation, votes = [] } = card;
  return (
    <Section title="Who decides">
      <p>{decidersOf(card)}</p>
      {card.action === 'review' && card.execution.needsConfirmation && (
        <p>It runs only once the customer has confirmed it too.</p>
      )}
      {status === 'pending' && escalation && !escalation.done && (
        <p>
          It opens to the {anyOf(escalation.roles)} role <Time at={escalation.at} />.
        </p>
      )}
      {status === 'pending' && expiresAt && (
        <p>
          Without a decision it expires <Time at={expiresAt} />, and nothing runs.
        </p>
      )}
      <ul className="items">
        {votes.map((vote, index) => (
          <VoteLine key={index} vote={vote} />
        ))}
      </ul>
    </Section>
  );
}
