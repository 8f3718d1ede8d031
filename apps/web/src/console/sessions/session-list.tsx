import type { ReactNode } from 'react';
import { Link } from 'wouter';
import type { Session } from '@app/protocol';
import { idOf, Rows } from '../../shared/rows.js';
import { Time } from '../../shared/time.js';
import { useListKeys } from '../keys/use-list-keys.js';
import { SessionBadges } from './session-badges.js';
import { CustomerName } from '../parts/customer-name.js';
import { Avatar } from '../parts/avatar.js';

interface Props {
  sessions: Session[];
  currentId: string | undefined;
  search: string;
  onEnd?: () => void;
}

export function SessionList({ sessions, currentId, search, onEnd }: Props): ReactNode {
  const hrefOf = (id: string): string => `/sessions/${id}${search}`;
  useListKeys(sessions, currentId, hrefOf);
  return (
    <Rows items={sessions} keyOf={idOf} currentKey={currentId} onEnd={onEnd}>
      {(session) => (
        <Link href={hrefOf(session.id)} aria-current={session.id === currentId && 'page'}>
          <Avatar name={session.userName ?? session.userId} />
          <span className="byline">
            <strong className="one-line">
              <CustomerName of={session} />
            </strong>
            <span className="quiet when">
              <Time at={session.updatedAt} />
            </span>
          </span>
          <span className="byline">
            <span className="quiet one-line">
              {session.agent}
              {typeof session.metadata.title === 'string' && (
                <>
                  {' '}
                  · <bdi>{session.metadata.title}</bdi>
                </>
              )}
            </span>
            {(session.status !== 'idle' || session.attention) && <SessionBadges session={session} />}
          </span>
        </Link>
      )}
    </Rows>
  );
}
