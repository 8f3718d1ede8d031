import type { ReactNode } from 'react';
import type { Label, Session, SessionStatus } from '@app/protocol';
import { Badge } from '../parts/badge.js';

const STATUSES: Record<SessionStatus, Label> = {
  idle: ['Idle', 'neutral'],
  running: ['Running', 'info'],
  waiting: ['Waiting', 'warn'],
  human: ['With a person', 'good'],
};

export function SessionBadges({ session: { status, operator, attention } }: { session: Session }): ReactNode {
  return (
    <>
      <Badge label={operator ? [`With ${operator.name}`, 'good'] : STATUSES[status]} />
      {attention && <Badge label={['Needs a person', 'bad']} />}
    </>
  );
}
