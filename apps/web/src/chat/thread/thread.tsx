import type { ReactNode } from 'react';
import type { Conversation, Entry, FailureEntry, MessageEntry } from '@app/client';
import type { MessageKey } from '@app/messages';
import type { FailureCode } from '@app/protocol';
import { Activity } from '../../shared/activity.js';
import { Bubble } from '../../shared/bubble.js';
import { Checklist } from '../../shared/checklist.js';
import { Files } from '../../shared/files/files.js';
import { useLanguage } from '../../shared/language.js';
import { Sources } from '../../shared/sources.js';
import { Problem } from '../../shared/states.js';
import { Markdown } from '../../shared/text/markdown.js';
import { Call } from './call.js';
import { Rating } from './rating.js';
import { RequestCard } from './request-card.js';

const FAILURES: Partial<Record<FailureCode, MessageKey>> = {
  max_steps: 'failure.stuck',
  loop: 'failure.stuck',
  handoff_loop: 'failure.stuck',
  budget: 'failure.budget',
  guardrail: 'failure.guardrail',
  goal_check: 'failure.goal_check',
  model_error: 'failure.model_error',
};

const noticeOf = (entry?: Entry): string | undefined => (entry?.kind === 'notice' ? entry.notice : undefined);

/** A takeover stops the run, which the customer need not be told apart from the takeover itself. */
function isStopForTakeover(entry: Entry, next?: Entry): boolean {
  return noticeOf(entry) === 'stopped' && noticeOf(next) === 'taken_over' && entry.at === next?.at;
}

/** The customer is not told who has the conversation, so one colleague taking it from another is no news. */
function isChangeOfHands(entry: Entry, index: number, entries: Entry[]): boolean {
  if (noticeOf(entry) !== 'taken_over') return false;
  return (
    entries
      .slice(0, index)
      .map(noticeOf)
      .findLast((notice) => notice === 'taken_over' || notice === 'released') === 'taken_over'
  );
}

/** A result stands where it arrived, which for a deferred call may be long after it started. */
const positionOf = (entry: Entry): number =>
  entry.kind === 'call' && entry.ending?.shown ? entry.ending.seq : entry.seq;

/** Staff are called in when a write ran and the customer was not told, and asking again could then repeat it. */
function failureOf(entry: FailureEntry, next?: Entry): { key: MessageKey; mayRetry: boolean } {
  if (entry.code === 'model_error' && noticeOf(next) === 'needs_person' && entry.at === next?.at)
    return { key: 'failure.unfinished', mayRetry: false };
  return { key: FAILURES[entry.code] ?? 'error.internal', mayRetry: entry.code !== 'guardrail' };
}

function Message({ sessionId, entry }: { sessionId: string; entry: MessageEntry }): ReactNode {
  const { t, agentName } = useLanguage();
  const { role, text, agent, files, sources } = entry;
  if (role !== 'assistant') {
    return (
      <Bubble from={role} speaker={role === 'operator' ? t('chat.staff') : null} files={<Files files={files} />}>
        {text}
      </Bubble>
    );
  }
  const footer = (
    <>
      <Sources sources={sources} />
      <Rating sessionId={sessionId} entry={entry} />
    </>
  );
  return (
    <Bubble from={role} speaker={agent && agentName(agent)} footer={footer}>
      <Markdown text={text} />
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
  const { t, agentName } = useLanguage();
  switch (entry.kind) {
    case 'message':
      return <Message sessionId={sessionId} entry={entry} />;
    case 'handoff':
      return <p className="aside">{t('chat.handoff', { from: agentName(entry.from), to: agentName(entry.to) })}</p>;
    case 'card':
      return entry.cardKind !== 'sample' && <RequestCard entry={entry} />;
    case 'plan':
      return <Checklist plan={entry} />;
    case 'failure': {
      const { key, mayRetry } = failureOf(entry, next);
      return <Problem error={{ message: t(key) }} onRetry={mayRetry ? onRetry : undefined} />;
    }
    case 'notice':
      return <p className="aside">{t(`notice.${entry.notice}`)}</p>;
    case 'call':
      return <Call entry={entry} />;
    case 'signal':
      return null;
  }
}

interface Props {
  sessionId: string;
  conversation: Conversation;
  /** The active one, for before any event has named it. */
  agent?: string;
  /** Asks the agent to try again. It still has the request, and sending that again would read as a second one. */
  onRetry?: () => void;
}

export function Thread({ sessionId, conversation, agent, onRetry }: Props): ReactNode {
  const { entries, run } = conversation;
  const retriable = !run && entries.findLast(({ kind }) => kind !== 'notice');
  return (
    <>
      {entries
        .filter((entry, index) => !isStopForTakeover(entry, entries[index + 1]))
        .filter((entry, index, all) => !isChangeOfHands(entry, index, all))
        .sort((one, other) => positionOf(one) - positionOf(other))
        .map((entry, index, shown) => (
          <Line
            key={entry.seq}
            sessionId={sessionId}
            entry={entry}
            next={shown[index + 1]}
            onRetry={entry === retriable ? onRetry : undefined}
          />
        ))}
      <Activity conversation={conversation} agent={agent} />
    </>
  );
}
