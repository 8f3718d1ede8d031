import type { ReactNode } from 'react';
import { useSite, useTitle } from '../site.js';
import { Problem } from '../states.js';

export function SignInPanel({ refusal, children }: { refusal?: string; children: ReactNode }): ReactNode {
  const { title, notice } = useSite();
  useTitle(`Sign in · ${title}`);
  return (
    <main className="centred">
      <div className="panel stack sign-in">
        <h1>{title}</h1>
        {notice && <p className="quiet">{notice}</p>}
        {refusal && <Problem error={{ message: refusal }} />}
        {children}
      </div>
    </main>
  );
}
