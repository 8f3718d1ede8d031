import type { ReactNode } from 'react';
import type { LastMessage, Session } from '@app/protocol';
import { Time } from '../../shared/time.js';
import { Avatar } from '../parts/avatar.js';
import { Badge } from '../parts/badge.js';
import { CustomerName } from '../parts/customer-name.js';
import { useDraft } from '../parts/drafts.js';
import { SessionBadges } from './session-badges.js';
import { wordsOf } from './session-words.js';
import { Waited } from './waited.js';

const SPEAKERS: Record<LastMessage['role'], string> = { user: 'Customer', assistant: 'Agent', operator: 'Staff' };

function About({ session: { attention, wait, agent, metadata } }: { session: Session }): ReactNode {
  if (attention) return <bdi title={attention.reason}>{attention.reason}</bdi>;
  if (wait) return 'Waits for a reply';
  if (typeof metadata.title !== 'string') return agent;
  return (
    <>
      {agent} · <bdi>{metadata.title}</bdi>
    </>
  );
}

/** Always three lines, so that a row never changes height and moves those below it. */
export function SessionRow({ session }: { session: Session }): ReactNode {
  const { userName, userId, wait, lastMessage, createdAt } = session;
  const [draft] = useDraft(session.id);
  return (
    <>
      <Avatar name={userName ?? userId} />
      <span className="byline">
        <strong className="one-line">
          <CustomerName of={session} />
        </strong>
        <span className="quiet when">
          {wait ? <Waited since={wait.since} /> : <Time at={lastMessage?.at ?? createdAt} />}
        </span>
      </span>
      <span className="byline">
        <span className="quiet one-line said">
          {lastMessage ? (
            <>
              {SPEAKERS[lastMessage.role]}: <bdi>{wordsOf(lastMessage)}</bdi>
            </>
          ) : (
            'Nothing has been said yet'
          )}
        </span>
        {draft !== '' && <Badge label={['Draft', 'neutral']} />}
        {wait?.unread && <span className="unread" role="img" aria-label="Unread" title="Unread" />}
      </span>
      <span className="byline">
        <span className="quiet one-line">
          <About session={session} />
        </span>
        <SessionBadges session={session} />
      </span>
    </>
  );
}
