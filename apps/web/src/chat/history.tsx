import type { ReactNode } from 'react';
import { Link, useLocation } from 'wouter';
import type { JsonObject, Session } from '@app/protocol';
import { useAccount } from '../shared/auth/account.js';
import { PagedRows } from '../shared/paged.js';
import { useSite } from '../shared/site.js';
import { Time } from '../shared/time.js';
import { discardBelongings } from './belongings.js';
import { host } from './framed/host.js';

/** A conversation is named after its first message. */
export function metadataFor(firstMessage: string): JsonObject {
  return { title: /^.{0,80}/u.exec(firstMessage.replace(/\s+/g, ' '))?.[0] };
}

const titleOf = ({ metadata: { title } }: Session): string => (typeof title === 'string' ? title : 'Conversation');

interface Props {
  currentId: string | null;
  showsMemories: boolean;
  onPick: () => void;
}

export function History({ currentId, showsMemories, onPick }: Props): ReactNode {
  const { remembers } = useSite();
  const { client, user, signOut, isAppsSignIn } = useAccount();
  const [, navigate] = useLocation();
  const leave = (): void => {
    discardBelongings();
    navigate('/', { replace: true });
    signOut();
  };
  return (
    <nav className="history" aria-label="Conversations">
      <Link href="/" className="new" onClick={onPick}>
        New conversation
      </Link>
      <div className="past">
        <PagedRows
          queryKey={['sessions']}
          read={(page) => client.sessions.list({ ...page, userId: user.id })}
          empty={<p className="state quiet">No conversations yet.</p>}
        >
          {(session) => (
            <Link href={`/?c=${session.id}`} aria-current={session.id === currentId && 'page'} onClick={onPick}>
              <span className="one-line" dir="auto">
                {titleOf(session)}
              </span>
              <span className="quiet">
                <Time at={session.createdAt} />
              </span>
            </Link>
          )}
        </PagedRows>
      </div>
      {remembers && (
        <ul className="items">
          <li>
            <Link href="/?view=memories" aria-current={showsMemories && 'page'} onClick={onPick}>
              What we remember about you
            </Link>
          </li>
        </ul>
      )}
      {!host && (
        <footer className="row spread">
          <bdi className="one-line">{user.name}</bdi>
          {!isAppsSignIn && (
            <button className="plain" onClick={leave}>
              Sign out
            </button>
          )}
        </footer>
      )}
    </nav>
  );
}
