import type { ReactNode } from 'react';
import { holderOf, isHeldBy, type Label, type Session, type SessionStatus } from '@app/protocol';
import { useAccount } from '../../shared/auth/account.js';
import { Badge } from '../parts/badge.js';

const STATUSES: Record<Exclude<SessionStatus, 'human'>, Label> = {
  idle: ['Idle', 'neutral'],
  running: ['Running', 'info'],
  waiting: ['Waiting', 'warn'],
};

/** An idle session is the usual case, so a list leaves that unsaid. */
export function SessionBadges({ session, saysIdle }: { session: Session; saysIdle?: boolean }): ReactNode {
  const { user } = useAccount();
  const { status, attention } = session;
  const holder = holderOf(session);
  return (
    <>
      {holder && <Badge label={[`With ${isHeldBy(user, session) ? 'you' : holder.name}`, 'good']} />}
      {status !== 'human' && (status !== 'idle' || saysIdle) && <Badge label={STATUSES[status]} />}
      {attention && <Badge label={['Needs a person', 'bad']} />}
    </>
  );
}
