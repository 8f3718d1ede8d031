import { useMutation, useQueryClient } from '@tanstack/react-query';
import { type ReactNode, useEffect, useRef, useState } from 'react';
import { Redirect, useSearch, useSearchParams } from 'wouter';
import { useAccount } from '../shared/auth/account.js';
import { Banners } from '../shared/banners.js';
import { Composer } from '../shared/composer.js';
import { useSite, useTitle } from '../shared/site.js';
import { Empty, Loaded, Problem } from '../shared/states.js';
import { useConversation } from '../shared/use-conversation.js';
import { type Belongings, belongingsOf } from './belongings.js';
import { host } from './framed/host.js';
import { History, metadataFor } from './history.js';
import { OwnMemories } from './own-memories.js';
import { Thread } from './thread.js';
import { useUnsent } from './use-unsent.js';

function Conversations({ belongings }: { belongings: Belongings }): ReactNode {
  const { client } = useAccount();
  const site = useSite();
  const title = host?.title || site.title;
  const queries = useQueryClient();
  const [search, setSearch] = useSearchParams();
  const [showsHistory, setShowsHistory] = useState(false);
  const scroller = useRef<HTMLDivElement>(null);
  const box = useRef<HTMLTextAreaElement>(null);
  const sessionId = search.get('c');
  const showsMemories = search.get('view') === 'memories';
  const conversation = useConversation(sessionId);
  const unsent = useUnsent(belongings.unsent);
  const stop = useMutation({ mutationFn: (id: string) => client.sessions.stop(id) });
  useTitle(title);
  useEffect(() => {
    // On a touch screen the keyboard would cover the conversation. A frame must not take the focus from its host.
    if (matchMedia('(pointer: fine)').matches && (!host || document.hasFocus())) box.current?.focus();
  }, [sessionId, showsMemories]);

  const start = async (text: string): Promise<string> => {
    const { id } = await client.sessions.create({ metadata: metadataFor(text) });
    setSearch({ c: id });
    void queries.invalidateQueries({ queryKey: ['sessions'] });
    return id;
  };
  const send = async (text: string): Promise<void> => {
    // A link may name a conversation that is gone, or is someone else's.
    unsent.send(sessionId && !conversation.error ? sessionId : await start(text), text);
    scroller.current?.scrollTo({ top: 0 });
  };

  return (
    <div className="chat" data-history={showsHistory}>
      <History currentId={sessionId} showsMemories={showsMemories} onPick={() => setShowsHistory(false)} />
      <header className="top row spread">
        <h1 className="one-line">{title}</h1>
        <button className="past-toggle" aria-expanded={showsHistory} onClick={() => setShowsHistory(!showsHistory)}>
          Conversations
        </button>
        {host && (
          <button className="plain" onClick={host.close}>
            Close
          </button>
        )}
      </header>
      {showsMemories ? (
        <OwnMemories />
      ) : (
        <main>
          <Banners whenOffline="What you write in this conversation is sent when we are back." />
          <div className="scroller" tabIndex={0} ref={scroller} key={sessionId}>
            <div className="transcript" role="log" aria-label="Conversation">
              {sessionId ? (
                <Loaded query={conversation}>
                  {(data) => <Thread sessionId={sessionId} conversation={data} unsent={unsent} />}
                </Loaded>
              ) : (
                <Empty title="How can we help?">Write below to start a conversation.</Empty>
              )}
            </div>
          </div>
          <div className="dock stack tight">
            {conversation.data?.isTakenOver && <p className="callout good">You are talking with a person.</p>}
            {sessionId && conversation.data?.run && <Problem error={stop.error} />}
            <Composer ref={box} draft={belongings.draft} label="Write a message" onSend={send}>
              {sessionId && conversation.data?.run?.status === 'running' && (
                <button disabled={stop.isPending} onClick={() => stop.mutate(sessionId)}>
                  Stop
                </button>
              )}
            </Composer>
          </div>
        </main>
      )}
    </div>
  );
}

/** Opens where this customer was before their sign-in was renewed, and never where another was. */
export function Chat(): ReactNode {
  const { user } = useAccount();
  const [belongings] = useState(() => belongingsOf(user));
  const search = useSearch();
  const [wanted, setWanted] = useState(belongings.search);
  const isPlaced = wanted === undefined || wanted === search;
  if (isPlaced && wanted !== undefined) setWanted(undefined);
  useEffect(() => {
    if (isPlaced) belongings.visit(search);
  }, [belongings, isPlaced, search]);
  return isPlaced ? <Conversations belongings={belongings} /> : <Redirect to={wanted ? `/?${wanted}` : '/'} replace />;
}
