import type { ReactNode } from 'react';

interface Props {
  title: string;
  about: string;
  isWide?: boolean;
  children: ReactNode;
}

export function Sheet({ title, about, isWide, children }: Props): ReactNode {
  return (
    <main className="sheet" data-wide={isWide} tabIndex={0}>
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
