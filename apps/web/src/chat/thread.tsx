import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import type { Conversation, Entry, FailureEntry, MessageEntry, NoticeEntry } from '@app/client';
import { Activity } from '../shared/activity.js';
import { useAccount } from '../shared/auth/account.js';
import { Bubble } from '../shared/bubble.js';
import { Checklist } from '../shared/checklist.js';
import { Problem } from '../shared/states.js';
import { Markdown } from '../shared/text/markdown.js';
import { Rating } from './rating.js';
import { RequestCard } from './request-card.js';
import type { Unsent } from './use-unsent.js';

const NOTICES: Record<NoticeEntry['notice'], string> = {
  stopped: 'Stopped',
  needs_person: 'Our staff have been asked to join',
  taken_over: 'A person has joined',
  released: 'You are back with the assistant',
};

/** The model still has the request. Sending that again would read as a second one, such as a second refund. */
const RETRY_TEXT = 'Please try again.';

const noticeOf = (entry?: Entry): string | undefined => (entry?.kind === 'notice' ? entry.notice : undefined);

/** A takeover stops the run, which the customer need not be told apart from the takeover itself. */
function isStopForTakeover(entry: Entry, next?: Entry): boolean {
  return noticeOf(entry) === 'stopped' && noticeOf(next) === 'taken_over' && entry.at === next?.at;
}

/** Staff are called in when a write ran and the customer was not told, and asking again could then repeat it. */
function failureOf(entry: FailureEntry, next?: Entry): { message: string; mayRetry: boolean } {
  if (entry.code === 'model_error' && noticeOf(next) === 'needs_person' && entry.at === next?.at)
    return {
      message: 'The assistant could not finish its answer. Please do not ask again, as the work may be done.',
      mayRetry: false,
    };
  return { message: entry.message, mayRetry: entry.code !== 'guardrail' };
}

function Message({ sessionId, entry }: { sessionId: string; entry: MessageEntry }): ReactNode {
  const { role, text, agent } = entry;
  return (
    <Bubble
      from={role}
      speaker={role === 'operator' ? 'Staff member' : agent}
      footer={role === 'assistant' && <Rating sessionId={sessionId} entry={entry} />}
    >
      {role === 'assistant' ? <Markdown text={text} /> : text}
    </Bubble>
  );
}

interface LineProps {
  sessionId: string;
  entry: Entry;
  next?: Entry;
  onRetry?: () => void;
}

function Line({ sessionId, entry, next, onRetry }: LineProps): ReactNode {
  switch (entry.kind) {
    case 'message':
      return <Message sessionId={sessionId} entry={entry} />;
    case 'handoff':
      return <p className="aside">{`${entry.from} passed you to ${entry.to}`}</p>;
    case 'card':
      return entry.cardKind !== 'sample' && <RequestCard entry={entry} />;
    case 'plan':
      return <Checklist plan={entry} />;
    case 'failure': {
      const failure = failureOf(entry, next);
      return <Problem error={failure} onRetry={failure.mayRetry ? onRetry : undefined} />;
    }
    case 'notice':
      return <p className="aside">{NOTICES[entry.notice]}</p>;
    case 'call':
    case 'signal':
      return null;
  }
}

interface Props {
  sessionId: string;
  conversation: Conversation;
  unsent: Unsent;
}

export function Thread({ sessionId, conversation, unsent }: Props): ReactNode {
  const { client } = useAccount();
  const { entries, run } = conversation;
  const session = useQuery({ queryKey: ['session', sessionId], queryFn: () => client.sessions.get(sessionId) });
  const stored = new Set(entries.map((entry) => entry.kind === 'message' && entry.clientId));
  const waiting = unsent.messages.filter((message) => message.sessionId === sessionId && !stored.has(message.clientId));
  const retriable = !run && waiting.length === 0 && entries.findLast(({ kind }) => kind !== 'notice');

  return (
    <>
      {entries
        .filter((entry, index) => !isStopForTakeover(entry, entries[index + 1]))
        .map((entry, index, shown) => (
          <Line
            key={entry.seq}
            sessionId={sessionId}
            entry={entry}
            next={shown[index + 1]}
            onRetry={entry === retriable ? () => unsent.send(sessionId, RETRY_TEXT) : undefined}
          />
        ))}
      <Activity conversation={conversation} agent={session.data?.agent} />
      {waiting.map(({ clientId, text, error }) => (
        <div key={clientId} className="stack tight">
          <Bubble from="user" isBusy>
            {text}
          </Bubble>
          {!error && <p className="quiet sending loading">Sending…</p>}
          <Problem
            error={error && { message: `Not sent. ${error.message}` }}
            onRetry={() => unsent.send(sessionId, text, clientId)}
          />
        </div>
      ))}
    </>
  );
}
