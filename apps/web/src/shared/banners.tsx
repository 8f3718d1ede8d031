import type { ReactNode } from 'react';
import { useAccount } from './auth/account.js';
import { useSite } from './site.js';

/** The site's notice, and word that the server is away. */
export function Banners({ whenOffline }: { whenOffline: string }): ReactNode {
  const { notice } = useSite();
  const { isOffline } = useAccount();
  return (
    <>
      {notice && (
        <p className="banner" dir="auto">
          {notice}
        </p>
      )}
      <div role="status">{isOffline && <p className="banner warn">Offline. Reconnecting… {whenOffline}</p>}</div>
    </>
  );
}
