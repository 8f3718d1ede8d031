import { keepPreviousData, useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useAccount } from '../../shared/auth/account.js';
import { Composer } from '../../shared/composer.js';
import { Loaded } from '../../shared/states.js';
import { Time } from '../../shared/time.js';
import { useConversation } from '../../shared/use-conversation.js';
import { SessionActions } from './session-actions.js';
import { SessionBadges } from './session-badges.js';
import { Transcript } from './transcript.js';

export function SessionPage({ id }: { id: string }): ReactNode {
  const { client } = useAccount();
  const conversation = useConversation(id);
  const query = useQuery({
    // Whatever changes a session adds an event.
    queryKey: ['sessions', id, conversation.data?.seq],
    queryFn: () => client.sessions.get(id),
    placeholderData: keepPreviousData,
  });
  return (
    <Loaded query={query}>
      {(session) => (
        <>
          <header className="session-head row spread">
            <div className="stack tight">
              <div className="row">
                <h1>
                  <bdi>{session.userId}</bdi>
                </h1>
                <SessionBadges session={session} />
              </div>
              <p className="quiet">
                {session.agent} · started <Time at={session.createdAt} /> ·{' '}
                {(session.usage.inputTokens + session.usage.outputTokens).toLocaleString('en')} tokens
              </p>
            </div>
            <SessionActions session={session} />
          </header>
          <Transcript conversation={conversation} />
          {session.status === 'human' && (
            <div className="dock">
              <Composer label="Reply to the customer" onSend={(text) => client.reply(id, { text })} />
            </div>
          )}
        </>
      )}
    </Loaded>
  );
}
