import { useMutation } from '@tanstack/react-query';
import { ThumbsDown, ThumbsUp } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { MessageEntry } from '@app/client';
import type { Feedback } from '@app/protocol';
import { useAccount } from '../../shared/auth/account.js';
import { useLanguage } from '../../shared/language.js';
import { ActionProblem } from '../action-problem.js';

const THUMBS = [
  ['up', ThumbsUp],
  ['down', ThumbsDown],
] as const;

/** A thumb is stored at once. A comment may follow it. */
export function Rating({ sessionId, entry }: { sessionId: string; entry: MessageEntry }): ReactNode {
  const { t } = useLanguage();
  const { client } = useAccount();
  const { messageId, feedback } = entry;
  const [commentOn, setCommentOn] = useState<Feedback['rating']>();
  const [comment, setComment] = useState(feedback?.comment ?? '');
  const rate = useMutation({
    mutationFn: (given: Omit<Feedback, 'messageId'>) => client.sessions.rate(sessionId, { messageId, ...given }),
    // In order, since the latest wins.
    scope: { id: messageId },
    onSuccess: (_reply, given) => given.comment && setCommentOn(undefined),
  });
  const press = (rating: Feedback['rating']): void => {
    setCommentOn(rating);
    // A rating replaces the last one, so the same thumb again would take its comment away.
    const chosen = rate.isPending ? rate.variables.rating : feedback?.rating;
    if (rating !== chosen) rate.mutate({ rating });
  };
  return (
    <footer className="rating stack tight">
      <div className="row">
        {THUMBS.map(([rating, Thumb]) => (
          <button
            key={rating}
            className="plain thumb"
            aria-label={t(`rating.${rating}`)}
            title={t(`rating.${rating}`)}
            aria-pressed={feedback?.rating === rating}
            onClick={() => press(rating)}
          >
            <Thumb />
          </button>
        ))}
        {feedback?.comment && <span className="quiet">{t('rating.thanks')}</span>}
      </div>
      {commentOn && (
        <form className="row" action={() => rate.mutate({ rating: commentOn, comment: comment.trim() })}>
          <input
            aria-label={t('rating.comment')}
            placeholder={t('rating.prompt')}
            dir={comment ? 'auto' : undefined}
            autoFocus
            maxLength={2000}
            value={comment}
            onChange={({ target }) => setComment(target.value)}
          />
          <button disabled={rate.isPending || !comment.trim()}>{t('rating.add')}</button>
          <button type="button" className="plain" onClick={() => setCommentOn(undefined)}>
            {t('rating.skip')}
          </button>
        </form>
      )}
      <ActionProblem action={rate} />
    </footer>
  );
}
