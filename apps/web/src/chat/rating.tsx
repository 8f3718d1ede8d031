import { useMutation } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import type { MessageEntry } from '@app/client';
import type { Feedback } from '@app/protocol';
import { useAccount } from '../shared/auth/account.js';
import { Problem } from '../shared/states.js';

const THUMBS = [
  ['up', 'Good answer'],
  ['down', 'Poor answer'],
] as const;

/** A thumb is stored at once. A comment may follow it. */
export function Rating({ sessionId, entry }: { sessionId: string; entry: MessageEntry }): ReactNode {
  const { client } = useAccount();
  const { messageId, feedback } = entry;
  const [commentOn, setCommentOn] = useState<Feedback['rating']>();
  const [comment, setComment] = useState(feedback?.comment ?? '');
  const rate = useMutation({
    mutationFn: (given: Omit<Feedback, 'messageId'>) => client.sessions.rate(sessionId, { messageId, ...given }),
    // In order, since the latest wins.
    scope: { id: messageId },
    onMutate: (given) => setCommentOn(given.rating),
    onSuccess: (_reply, given) => given.comment && setCommentOn(undefined),
  });
  return (
    <footer className="rating stack tight">
      <div className="row">
        {THUMBS.map(([rating, label]) => (
          <button
            key={rating}
            className={`plain thumb ${rating}`}
            aria-label={label}
            title={label}
            aria-pressed={feedback?.rating === rating}
            onClick={() => rate.mutate({ rating })}
          >
            <svg viewBox="0 0 20 20" aria-hidden>
              <path d="M2.5 9h3v8h-3zM5.5 9l4-6.5c1.5 0 2.2 1 2 2.3L11 8h4.8c1.1 0 1.9 1 1.6 2l-1.4 5.5c-.2.9-1 1.5-1.9 1.5H5.5" />
            </svg>
          </button>
        ))}
        {feedback?.comment && <span className="quiet">Thank you for your comment.</span>}
      </div>
      {commentOn && (
        <form className="row" action={() => rate.mutate({ rating: commentOn, comment: comment.trim() })}>
          <input
            aria-label="Comment"
            placeholder="Tell us more, if you like"
            dir="auto"
            autoFocus
            maxLength={2000}
            value={comment}
            onChange={({ target }) => setComment(target.value)}
          />
          <button disabled={rate.isPending || !comment.trim()}>Add</button>
          <button type="button" className="plain" onClick={() => setCommentOn(undefined)}>
            Skip
          </button>
        </form>
      )}
      <Problem error={rate.error} />
    </footer>
  );
}
