import type { LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';

/** A colleague at a card. A row of the queue has room for the icon alone. */
export function Presence({ icon: Icon, children }: { icon: LucideIcon; children: string }): ReactNode {
  return (
    <span className="presence badge info" title={children}>
      <Icon /> <span>{children}</span>
    </span>
  );
}
