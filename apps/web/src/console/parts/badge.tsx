import type { ReactNode } from 'react';
import type { Label } from '@app/protocol';

export function Badge({ label: [text, tone] }: { label: Label }): ReactNode {
  return <span className={`badge ${tone}`}>{text}</span>;
}
