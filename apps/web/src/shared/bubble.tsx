import type { ReactNode } from 'react';
import type { MessageEntry } from '@app/client';

interface Props {
  from: MessageEntry['role'];
  speaker?: string | null;
  /** True while it is being written or sent. */
  isBusy?: boolean;
  /** Shown above the text, which may then be empty. */
  files?: ReactNode;
  footer?: ReactNode;
  children: ReactNode;
}

export function Bubble({ from, speaker, isBusy, files, footer, children }: Props): ReactNode {
  return (
    <article className={`message from-${from}`} aria-busy={isBusy}>
      {speaker && (
        <header>
          <bdi>{speaker}</bdi>
        </header>
      )}
      {files}
      {children && (
        <div className="body" dir="auto">
          {children}
        </div>
      )}
      {footer}
    </article>
  );
}
