import type { ReactNode } from 'react';
import type { MessageEntry } from '@app/client';

interface Props {
  from: MessageEntry['role'];
  speaker?: string | null;
  /** True while it is being written or sent. */
  isBusy?: boolean;
  footer?: ReactNode;
  children: ReactNode;
}

export function Bubble({ from, speaker, isBusy, footer, children }: Props): ReactNode {
  return (
    <article className={`message from-${from}`} aria-busy={isBusy}>
      {speaker && (
        <header>
          <bdi>{speaker}</bdi>
        </header>
      )}
      <div className="body" dir="auto">
        {children}
      </div>
      {footer}
    </article>
  );
}
