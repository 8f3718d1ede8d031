import { keepPreviousData, useMutation, useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import type { CardEntry } from '@app/client';
import type { Approval } from '@app/protocol';
import { useAccount } from '../shared/auth/account.js';
import { Loaded, Problem } from '../shared/states.js';
import { Exact } from '../shared/text/exact.js';
import { Value } from '../shared/text/value.js';
import { Time } from '../shared/time.js';
import { endingOf, subjectOf, waitOf } from './request-words.js';

type Answer = 'approve' | 'reject' | 'withdraw';

function OpenRequest({ card }: { card: Approval }): ReactNode {
  const { client } = useAccount();
  const { id, digest = '', expiresAt } = card;
  const answer = useMutation({
    mutationFn: (decision: Answer) =>
      decision === 'withdraw' ? client.approvals.withdraw(id) : client.approvals.decide(id, { decision, digest }),
  });
  const button = (label: string, decision: Answer, className?: string): ReactNode => (
    <button
      className={className}
      disabled={answer.isPending || answer.isSuccess}
      onClick={() => answer.mutate(decision)}
    >
      {label}
    </button>
  );
  const isConfirmation = card.action === 'confirm';
  const heading = isConfirmation ? 'Please confirm' : 'Waiting for a person to review';

  return (
    <section className="panel stack request" aria-label={heading}>
      <div className="stack tight">
        <p>
          <span className={`badge ${isConfirmation ? 'info' : 'warn'}`}>{heading}</span>
        </p>
        <strong>
          <Exact text={subjectOf(card)} />
        </strong>
        {!isConfirmation && <p>{waitOf(card)}</p>}
        {isConfirmation && card.execution.isRetry && (
          <p>This is a second attempt. The first may have gone through, so if you confirm, it may happen twice.</p>
        )}
        {isConfirmation && Object.keys(card.arguments ?? {}).length > 0 && <Value value={card.arguments} />}
        {expiresAt && (
          <p className="quiet">
            Without a decision it expires <Time at={expiresAt} />.
          </p>
        )}
      </div>
      <Problem error={answer.error} />
      {card.kind !== 'unknown_outcome' && (
        <div className="row">
          {isConfirmation && button('Confirm', 'approve', 'primary')}
          {isConfirmation ? button('Decline', 'reject') : button('Withdraw', 'withdraw')}
        </div>
      )}
    </section>
  );
}

/** A card as its customer sees it: theirs to confirm, waiting for staff, or settled. */
export function RequestCard({ entry }: { entry: CardEntry }): ReactNode {
  const { client } = useAccount();
  const query = useQuery({
    queryKey: ['card', entry.approvalId, entry.changedSeq],
    queryFn: () => client.approvals.get(entry.approvalId),
    placeholderData: keepPreviousData,
    staleTime: Infinity,
  });
  return (
    <Loaded query={query}>
      {(card) =>
        entry.status === 'pending' ? (
          <OpenRequest key={card.digest} card={card} />
        ) : (
          <p className="settled row spread">
            <Exact text={subjectOf(card)} />
            <span className={`badge ${entry.outcome === 'ok' ? 'good' : 'neutral'}`}>{endingOf(entry, card)}</span>
          </p>
        )
      }
    </Loaded>
  );
}
