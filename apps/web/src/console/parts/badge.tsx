import type { ReactNode } from 'react';

export type Tone = 'good' | 'warn' | 'bad' | 'info' | 'neutral';
export type Label = readonly [text: string, tone: Tone];

export function Badge({ label: [text, tone] }: { label: Label }): ReactNode {
  return <span className={`badge ${tone}`}>{text}</span>;
}
