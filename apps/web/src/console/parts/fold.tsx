import { type ReactNode, useState } from 'react';
import { Summary } from './summary.js';

interface Props {
  summary: ReactNode;
  startsOpen?: boolean;
  className?: string;
  children: ReactNode;
}

/** Its content is mounted only while it is open. */
export function Fold({ summary, startsOpen = false, className = 'panel', children }: Props): ReactNode {
  const [isOpen, setIsOpen] = useState(startsOpen);
  return (
    <details
      className={`fold ${className}`}
      open={isOpen}
      onToggle={({ currentTarget }) => setIsOpen(currentTarget.open)}
    >
      <Summary>{summary}</Summary>
      {isOpen && children}
    </details>
  );
}
