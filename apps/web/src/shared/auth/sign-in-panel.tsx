import type { ReactNode } from 'react';
import { useLanguage } from '../language.js';
import { Logo } from '../logo.js';
import { useSite, useTitle } from '../site.js';
import { Problem } from '../states.js';

export function SignInPanel({ refusal, children }: { refusal?: string; children: ReactNode }): ReactNode {
  const { title, notice } = useSite();
  const { t } = useLanguage();
  useTitle(`${t('signIn.title')} · ${title}`);
  return (
    <main className="centred">
      <div className="panel stack sign-in">
        <Logo />
        <h1>{title}</h1>
        {notice && <p className="quiet">{notice}</p>}
        {refusal && <Problem error={{ message: refusal }} />}
        {children}
      </div>
    </main>
  );
}
