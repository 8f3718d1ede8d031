import type { ReactNode } from 'react';

export function Sheet({ title, about, children }: { title: string; about: string; children: ReactNode }): ReactNode {
  return (
    <main className="sheet">
      <div className="stack">
        <header className="stack tight">
          <h1>{title}</h1>
          <p className="quiet">{about}</p>
        </header>
        {children}
      </div>
    </main>
  );
}
