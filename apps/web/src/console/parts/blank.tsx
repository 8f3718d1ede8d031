import type { LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { Empty } from '../../shared/states.js';

interface Props {
  icon: LucideIcon;
  title: string;
  children?: ReactNode;
}

/** Fills a whole pane that has nothing to show. */
export function Blank({ icon: Icon, title, children }: Props): ReactNode {
  return (
    <div className="state blank">
      <Icon />
      <Empty title={title}>{children}</Empty>
    </div>
  );
}
