import type { ReactNode } from 'react';
import { useAccount } from './auth/account.js';
import { useLanguage } from './language.js';
import { useSite } from './site.js';

/** The site's notice, and word that the server is away. */
export function Banners({ whenOffline }: { whenOffline?: string }): ReactNode {
  const { notice } = useSite();
  const { status, notSignedOut } = useAccount();
  const { t, explain } = useLanguage();
  return (
    <>
      {notice && (
        <p className="banner" dir="auto">
          {notice}
        </p>
      )}
      <div role="status">
        {status === 'offline' && (
          <p className="banner warn">
            {t('page.offline')} {whenOffline}
          </p>
        )}
        {status === 'unauthenticated' && <p className="banner warn">{t('page.signInEnded')}</p>}
        {notSignedOut && <p className="banner bad">{t('page.stillSignedIn', { reason: explain(notSignedOut) })}</p>}
      </div>
    </>
  );
}
