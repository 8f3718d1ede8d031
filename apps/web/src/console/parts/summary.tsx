import { ChevronRight } from 'lucide-react';
import type { ReactNode } from 'react';

export function Summary({ className = '', children }: { className?: string; children: ReactNode }): ReactNode {
  return (
    <summary className={`opener ${className}`}>
      <ChevronRight />
      <span>{children}</span>
    </summary>
  );
}
