import { useQueryClient } from '@tanstack/react-query';
import { type ReactNode, useEffect, useMemo, useState } from 'react';
import { Link, useSearchParams } from 'wouter';
import { useSite } from '../../shared/site.js';
import { Loaded, Problem } from '../../shared/states.js';
import { Time } from '../../shared/time.js';
import { useConversation } from '../../shared/use-conversation.js';
import { CaseOffer } from '../evals/case-offer.js';
import { TokensAndCost } from '../parts/cost.js';
import { Filter } from '../parts/filter.js';
import { Timeline } from '../timeline/timeline.js';
import { ReplyBox } from './reply-box.js';
import { SessionActions } from './session-actions.js';
import { SessionBadges } from './session-badges.js';
import { SessionMemories } from './session-memories.js';
import { Transcript } from './transcript.js';
import { CustomerName } from '../parts/customer-name.js';
import { Avatar } from '../parts/avatar.js';
import { SessionOrigin } from './session-origin.js';
import { useMarkRead } from './use-mark-read.js';
import { useSession } from './use-session.js';
import { Waited } from './waited.js';

const VIEWS = { transcript: 'Transcript', timeline: 'Timeline' };

export function SessionPage({ id }: { id: string }): ReactNode {
  const conversation = useConversation(id);
  const queries = useQueryClient();
  const [view, setView] = useState('transcript');
  const views = useSite().remembers ? { ...VIEWS, memories: 'Memories' } : VIEWS;
  const callId = useSearchParams()[0].get('call');
  const callSeq = conversation.data?.entries.find((entry) => entry.kind === 'call' && entry.callId === callId)?.seq;
  const spotlight = useMemo(() => (callSeq ? { seq: callSeq } : undefined), [callSeq]);
  const query = useSession(id);
  // Whatever changes a session or its runs adds an event.
  const seq = conversation.data?.seq;
  useEffect(() => {
    const own = { queryKey: ['sessions', id] };
    // A first read that is still in flight would not be repeated, and may predate the event.
    if (seq) void queries.cancelQueries(own).then(() => queries.invalidateQueries(own));
  }, [queries, id, seq]);
  const notMarked = useMarkRead(query.data, view === 'transcript' ? seq : undefined);
  return (
    <Loaded query={query}>
      {(session) => (
        <>
          <header className="session-head row">
            <Avatar name={session.userName ?? session.userId} />
            <div className="who">
              <div className="row">
                <h1>
                  <CustomerName of={session} />
                </h1>
                <SessionBadges session={session} saysIdle />
                {session.wait && <Waited since={session.wait.since} />}
              </div>
              <p className="quiet">
                {session.agent} · started <Time at={session.createdAt} /> ·{' '}
                <TokensAndCost
                  usage={{ tokens: session.usage.inputTokens + session.usage.outputTokens, cost: session.cost ?? 0 }}
                />{' '}
                · <Link href={`/audit?session=${id}`}>Audit trail</Link>
              </p>
            </div>
            <SessionActions session={session} />
          </header>
          {session.attention && (
            <p className="need" tabIndex={0}>
              <bdi>{session.attention.reason}</bdi>
            </p>
          )}
          <Problem error={notMarked} />
          <div className="views">
            <Filter state={{ names: views, current: view, choose: setView }} />
          </div>
          {view === 'transcript' && <SessionOrigin session={session} />}
          {view === 'transcript' && (
            <Transcript
              conversation={conversation}
              spotlight={spotlight}
              footerOf={(entry) => <CaseOffer sessionId={id} entry={entry} />}
            />
          )}
          {view === 'timeline' && <Timeline sessionId={id} entries={conversation.data?.entries ?? []} />}
          {view === 'memories' && <SessionMemories sessionId={id} onLeave={() => setView('transcript')} />}
          <ReplyBox session={session} />
        </>
      )}
    </Loaded>
  );
}
