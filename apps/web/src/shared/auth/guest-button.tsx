import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useLanguage } from '../language.js';
import { tokenless } from '../site.js';
import { Problem } from '../states.js';

export function GuestButton({ onToken }: { onToken: (token: string) => void }): ReactNode {
  const { t } = useLanguage();
  const guest = useMutation({ mutationFn: () => tokenless.auth.guest(), onSuccess: ({ token }) => onToken(token) });
  return (
    <>
      <button className="primary" disabled={guest.isPending} onClick={() => guest.mutate()}>
        {t('signIn.guest')}
      </button>
      <Problem error={guest.error} />
    </>
  );
}
