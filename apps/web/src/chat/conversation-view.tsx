import { useMutation } from '@tanstack/react-query';
import { Square } from 'lucide-react';
import { type ReactNode, useEffect, useRef } from 'react';
import { Link } from 'wouter';
import type { Conversation } from '@app/client';
import { useConversation } from '@app/react';
import { useAccount } from '../shared/auth/account.js';
import { Banners } from '../shared/banners.js';
import { useLanguage } from '../shared/language.js';
import { Loading, Problem } from '../shared/states.js';
import { loadMarkdown } from '../shared/text/markdown.js';
import { ActionProblem } from './action-problem.js';
import { useCustomer } from './customer.js';
import { usePlace } from './place.js';
import { isSameInput } from './same-input.js';
import { Thread } from './thread/thread.js';
import { Unsent } from './thread/unsent.js';
import { useBoxFocus } from './use-box-focus.js';
import { Welcome } from './welcome.js';
import { DropZone } from './writing/drop-zone.js';
import { MessageBox } from './writing/message-box.js';
import { useAttaching } from './writing/use-attaching.js';

/** A session stays taken over when its operator has left, and a person has then been asked for again. */
function isWithPerson({ isTakenOver, entries }: Conversation): boolean {
  const last = entries.findLast((entry) =>
    entry.kind === 'message' ? entry.role === 'operator' : entry.kind === 'notice' && entry.notice !== 'stopped',
  );
  return isTakenOver && !(last?.kind === 'notice' && last.notice === 'needs_person');
}

export function ConversationView({ isVisible }: { isVisible: boolean }): ReactNode {
  const { t } = useLanguage();
  const { client } = useAccount();
  const { outbox, list, opening } = useCustomer();
  const place = usePlace();
  const chat = useConversation(outbox, {
    ...opening,
    sessionId: place.sessionId,
    isVisible,
    onStart: (sessionId) => place.go({ sessionId }),
  });
  const { sessionId, conversation, unsent } = chat;
  const session = list.sessions?.find(({ id }) => id === sessionId);
  const isFromElsewhere = [session, ...unsent.map((message) => message.opening)].some(
    (one) => isSameInput(opening.input, one?.input) === false,
  );
  const attaching = useAttaching(chat);
  const stop = useMutation({ mutationFn: (id: string) => client.sessions.stop(id) });
  const scroller = useRef<HTMLDivElement>(null);
  const box = useBoxFocus(sessionId, isVisible);
  const isBlank = !sessionId && unsent.length === 0;
  useEffect(() => {
    if (!isBlank) void loadMarkdown();
  }, [isBlank]);

  const send = (text?: string): void => {
    chat.send(text);
    scroller.current?.scrollTo({ top: 0 });
  };
  const edit = (clientId: string): void => {
    chat.edit(clientId);
    box.current?.focus();
  };

  return (
    <DropZone attaching={attaching}>
      <Banners />
      {isFromElsewhere && (
        <p className="banner">
          {t('chat.otherPage')} {session && <Link href={place.hrefOf({})}>{t('list.new')}</Link>}
        </p>
      )}
      <div className="scroller" tabIndex={0} ref={scroller} key={sessionId}>
        <div className="transcript" role="log" aria-label={t('chat.log')}>
          {isBlank && <Welcome onSend={send} />}
          {sessionId && !conversation && !chat.error && unsent.length === 0 && <Loading />}
          {sessionId && conversation && (
            <Thread
              sessionId={sessionId}
              conversation={conversation}
              agent={session?.agent}
              onRetry={unsent.length === 0 ? () => send(t('chat.retryText')) : undefined}
            />
          )}
          <Problem error={chat.error} />
          {unsent.map((message) => (
            <Unsent
              key={message.clientId}
              message={message}
              onRetry={chat.retry}
              onEdit={edit}
              onDiscard={chat.discard}
            />
          ))}
        </div>
      </div>
      <div className="dock stack tight">
        {conversation && isWithPerson(conversation) && <p className="callout good">{t('chat.withPerson')}</p>}
        {conversation?.run && <ActionProblem action={stop} />}
        <MessageBox ref={box} chat={chat} attaching={attaching} onSend={() => send()}>
          {sessionId && conversation?.run?.status === 'running' && (
            <button
              className="icon stop"
              aria-label={t('composer.stop')}
              title={t('composer.stop')}
              disabled={stop.isPending}
              onClick={() => stop.mutate(sessionId)}
            >
              <Square />
            </button>
          )}
        </MessageBox>
      </div>
    </DropZone>
  );
}
