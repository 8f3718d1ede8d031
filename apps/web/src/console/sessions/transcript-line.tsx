import { Stamp } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import type { CardEntry, Entry, MessageEntry, NoticeEntry } from '@app/client';
import { type ApprovalKind, inWords, STATUSES } from '@app/protocol';
import { Bubble } from '../../shared/bubble.js';
import { Checklist } from '../../shared/checklist.js';
import { Files } from '../../shared/files/files.js';
import { Sources } from '../../shared/sources.js';
import { Exact } from '../../shared/text/exact.js';
import { Markdown } from '../../shared/text/markdown.js';
import { Badge } from '../parts/badge.js';
import { SignalLine } from '../parts/signal-line.js';
import { CallLine } from './call-line.js';

function Rating({ feedback: { rating, comment } }: { feedback: NonNullable<MessageEntry['feedback']> }): ReactNode {
  return (
    <p className="row quiet">
      <Badge label={rating === 'up' ? ['Thumbs up', 'good'] : ['Thumbs down', 'warn']} />
      {comment && <Exact text={comment} />}
    </p>
  );
}

function Message({ entry: { role, text, files, sources, agent, by, feedback } }: { entry: MessageEntry }): ReactNode {
  const footer = (
    <>
      <Sources sources={sources} />
      {feedback && <Rating feedback={feedback} />}
    </>
  );
  return (
    <Bubble from={role} speaker={agent ?? by?.name ?? 'Customer'} files={<Files files={files} />} footer={footer}>
      {text && (role === 'assistant' ? <Markdown text={text} /> : <Exact text={text} />)}
    </Bubble>
  );
}

const CARD_NAMES: Record<ApprovalKind, string> = {
  tool: 'Card for a call',
  handoff: 'Card for a handoff',
  unknown_outcome: 'Card for an unknown outcome',
  content: 'Card for withheld text',
  sample: 'Card for a spot check',
  lesson: 'Card for new lessons',
};

function CardLink({ entry, isShown }: { entry: CardEntry; isShown: boolean }): ReactNode {
  return (
    <p className="step row">
      <Stamp />
      {isShown ? 'This card' : <Link href={`/cards/${entry.approvalId}`}>{CARD_NAMES[entry.cardKind]}</Link>}
      <Badge label={STATUSES[entry.status]} />
    </p>
  );
}

function sentenceOf({ notice, by, reason }: NoticeEntry): string {
  const who = by?.name ?? 'Someone';
  const sentences = {
    stopped: `${who} stopped the run`,
    needs_person: `A person is needed${reason ? `: ${reason}` : ''}`,
    taken_over: `${who} took over`,
    released: `${who} handed back`,
  };
  return sentences[notice];
}

interface Props {
  entry: Entry;
  isLit: boolean;
  /** The card that is open beside the transcript. */
  cardId?: string;
}

export function TranscriptLine({ entry, isLit, cardId }: Props): ReactNode {
  switch (entry.kind) {
    case 'message':
      return <Message entry={entry} />;
    case 'call':
      return <CallLine entry={entry} isOpen={isLit} />;
    case 'signal':
      return <SignalLine entry={entry} isOpen={isLit} />;
    case 'card':
      return <CardLink entry={entry} isShown={entry.approvalId === cardId} />;
    case 'plan':
      return <Checklist plan={entry} />;
    case 'handoff':
      return <p className="aside">{`${entry.from} handed off to ${entry.to}`}</p>;
    case 'notice':
      return <p className="aside">{sentenceOf(entry)}</p>;
    case 'failure':
      return (
        <p className="callout bad">
          <strong>The run failed ({inWords(entry.code)}).</strong> {entry.message}
        </p>
      );
  }
}
