import type { ReactNode } from 'react';

export function Section({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <section className="card-section stack tight" aria-label={title}>
      <h2>{title}</h2>
      <div>{children}</div>
    </section>
  );
}
