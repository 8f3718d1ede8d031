import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { tokenless } from '../site.js';
import { Problem } from '../states.js';

export function GuestButton({ onToken }: { onToken: (token: string) => void }): ReactNode {
  const guest = useMutation({ mutationFn: () => tokenless.auth.guest(), onSuccess: ({ token }) => onToken(token) });
  return (
    <>
      <button className="primary" disabled={guest.isPending} onClick={() => guest.mutate()}>
        Chat as a guest
      </button>
      <Problem error={guest.error} />
    </>
  );
}
