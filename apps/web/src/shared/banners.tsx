import type { ReactNode } from 'react';
import { useAccount } from './auth/account.js';
import { useSite } from './site.js';

/** The site's notice, and word that the server is away. */
export function Banners({ whenOffline }: { whenOffline: string }): ReactNode {
  const { notice } = useSite();
  const { status, notSignedOut } = useAccount();
  return (
    <>
      {notice && (
        <p className="banner" dir="auto">
          {notice}
        </p>
      )}
      <div role="status">
        {status === 'offline' && <p className="banner warn">Offline. Reconnecting… {whenOffline}</p>}
        {status === 'unauthenticated' && <p className="banner warn">Your sign-in has ended. Reload this page.</p>}
        {notSignedOut && <p className="banner bad">You are still signed in. {notSignedOut.message}</p>}
      </div>
    </>
  );
}
