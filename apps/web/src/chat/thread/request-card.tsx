import { useMutation } from '@tanstack/react-query';
import { Clock, ShieldCheck } from 'lucide-react';
import type { ReactNode } from 'react';
import type { CardEntry } from '@app/client';
import type { MessageKey } from '@app/messages';
import type { Approval } from '@app/protocol';
import { type CardState, useCard } from '@app/react';
import { useAccount } from '../../shared/auth/account.js';
import { useLanguage } from '../../shared/language.js';
import { Loaded } from '../../shared/states.js';
import { Exact } from '../../shared/text/exact.js';
import { Value } from '../../shared/text/value.js';
import { distance, useNow } from '../../shared/time.js';
import { ActionProblem } from '../action-problem.js';
import { endingOf, subjectOf, waitOf } from './request-words.js';

type Answer = Parameters<CardState['answer']>[0];

function Expiry({ at }: { at: string }): ReactNode {
  const language = useLanguage();
  const when = distance(Date.parse(at) - useNow(), language);
  return <p className="quiet">{language.t('card.expires', { when })}</p>;
}

function OpenRequest({ card, onAnswer }: { card: Approval; onAnswer: CardState['answer'] }): ReactNode {
  const language = useLanguage();
  const { t } = language;
  const answer = useMutation({ mutationFn: (decision: Answer) => onAnswer(decision) });
  const button = (label: MessageKey, decision: Answer, className?: string): ReactNode => (
    <button
      className={className}
      disabled={answer.isPending || answer.isSuccess}
      onClick={() => answer.mutate(decision)}
    >
      {t(label)}
    </button>
  );
  const isConfirmation = card.action === 'confirm';
  const heading = t(isConfirmation ? 'card.confirmTitle' : 'card.reviewTitle');

  return (
    <section className={`panel request ${isConfirmation ? 'info' : 'warn'}`} aria-label={heading}>
      <header>
        {isConfirmation ? <ShieldCheck /> : <Clock />} {heading}
      </header>
      <strong>
        <Exact text={subjectOf(card, language)} />
      </strong>
      {!isConfirmation && <p>{t(waitOf(card))}</p>}
      {isConfirmation && card.execution.isRetry && <p>{t('card.secondAttempt')}</p>}
      {isConfirmation && Object.keys(card.arguments ?? {}).length > 0 && <Value value={card.arguments} />}
      {card.expiresAt && <Expiry at={card.expiresAt} />}
      <ActionProblem action={answer} />
      {card.kind !== 'unknown_outcome' && (
        <div className="row">
          {isConfirmation && button('card.confirm', 'approve', 'primary')}
          {isConfirmation ? button('card.decline', 'reject') : button('card.withdraw', 'withdraw')}
        </div>
      )}
    </section>
  );
}

/** A card as its customer sees it: theirs to confirm, waiting for staff, or settled. */
export function RequestCard({ entry }: { entry: CardEntry }): ReactNode {
  const language = useLanguage();
  const { card: data, error, answer } = useCard(useAccount().client, entry);
  return (
    <Loaded query={{ data, error }}>
      {(card) =>
        entry.status === 'pending' ? (
          <OpenRequest key={card.digest} card={card} onAnswer={answer} />
        ) : (
          <p className="settled row spread">
            <Exact text={subjectOf(card, language)} />
            <span className={`badge ${entry.outcome === 'ok' ? 'good' : 'neutral'}`}>
              {endingOf(entry, card, language)}
            </span>
          </p>
        )
      }
    </Loaded>
  );
}
