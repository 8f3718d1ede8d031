import { useMutation } from '@tanstack/react-query';
import { useEffect, useSyncExternalStore } from 'react';
import { untilAnswered } from '@app/client';
import { holderOf, isHeldBy, type Session } from '@app/protocol';
import { useAccount } from '../../shared/auth/account.js';

function onFocusChange(listener: () => void): () => void {
  const leaving = new AbortController();
  for (const type of ['focus', 'blur', 'visibilitychange']) addEventListener(type, listener, leaving);
  return () => leaving.abort();
}

const isLookedAt = (): boolean => document.hasFocus() && !document.hidden;

/** Clears the unread mark once the events up to `seq` are on a screen that has the focus. Gives the server's refusal. */
export function useMarkRead(session: Session | undefined, seq: number | undefined): Error | null {
  const { client, user } = useAccount();
  const isInFront = useSyncExternalStore(onFocusChange, isLookedAt);
  const { mutate, error } = useMutation({
    mutationFn: (read: { id: string; seq: number }) =>
      untilAnswered(() => client.sessions.markRead(read.id, { seq: read.seq }), {
        isClosed: () => client.status === 'closed',
      }),
  });
  const id = isInFront && session?.wait?.unread && (!holderOf(session) || isHeldBy(user, session)) && session.id;
  useEffect(() => {
    if (id && seq) mutate({ id, seq });
  }, [id, seq, mutate]);
  return error;
}
