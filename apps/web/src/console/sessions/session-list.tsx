import { type ReactNode, useMemo } from 'react';
import { Link } from 'wouter';
import type { Session } from '@app/protocol';
import { idOf, Rows } from '../../shared/rows.js';
import { useListKeys } from '../keys/use-list-keys.js';
import { SessionRow } from './session-row.js';

interface Props {
  sessions: Session[];
  currentId: string | undefined;
  search: string;
  onEnd?: () => void;
}

export function SessionList({ sessions: listed, currentId, search, onEnd }: Props): ReactNode {
  // One whose wait ended between the reading of two pages is on both.
  const sessions = useMemo(() => [...new Map(listed.map((session) => [session.id, session])).values()], [listed]);
  const hrefOf = (id: string): string => `/sessions/${id}${search}`;
  useListKeys(sessions, currentId, hrefOf);
  return (
    <Rows items={sessions} keyOf={idOf} currentKey={currentId} onEnd={onEnd}>
      {(session) => (
        <Link href={hrefOf(session.id)} className="session-row" aria-current={session.id === currentId && 'page'}>
          <SessionRow session={session} />
        </Link>
      )}
    </Rows>
  );
}
