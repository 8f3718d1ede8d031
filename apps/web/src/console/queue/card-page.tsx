import { ArrowUpRight } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Link } from 'wouter';
import { type Approval, whyStopped } from '@app/protocol';
import { useAccount } from '../../shared/auth/account.js';
import { Files } from '../../shared/files/files.js';
import { Loaded, Problem } from '../../shared/states.js';
import { Exact } from '../../shared/text/exact.js';
import { Value } from '../../shared/text/value.js';
import { useConversation } from '../../shared/use-conversation.js';
import { CaseOffer } from '../evals/case-offer.js';
import { LessonCard } from '../lessons/lesson-card.js';
import { isOperator } from '../parts/rights.js';
import { type Spotlight, Transcript } from '../sessions/transcript.js';
import { Arguments } from '../card/arguments.js';
import { CardFrame, type OnDecided } from '../card/card-frame.js';
import { Section } from '../card/section.js';
import { useCard } from '../card/use-card.js';
import { Warnings } from '../card/warnings.js';
import { CustomerName } from '../parts/customer-name.js';
import { Filter } from '../parts/filter.js';
import { SessionOrigin } from '../sessions/session-origin.js';
import { useSession } from '../sessions/use-session.js';
import { Findings, Guidance, RecentCards } from '../card/review-aids.js';
import { Edits } from '../parts/edits.js';

/** A wide screen shows both. */
const PANES = { card: 'Card', conversation: 'Conversation' };

function SessionCard({ card, onDecided }: { card: Approval; onDecided: OnDecided }): ReactNode {
  const { user } = useAccount();
  const conversation = useConversation(card.sessionId);
  const session = useSession(card.sessionId);
  const [spotlight, setSpotlight] = useState<Spotlight>();
  const [pane, setPane] = useState('card');
  const show = (seq: number): void => {
    setPane('conversation');
    setSpotlight({ seq });
  };
  const { agent, tool, target, preview, withheld } = card;
  const entry = conversation.data?.entries.find((one) => one.kind === 'card' && one.approvalId === card.id);
  const files = conversation.data?.entries.flatMap((one) => (one.kind === 'message' && one.files) || []) ?? [];
  const byline = (
    <>
      {agent}
      {tool && (
        <>
          {' '}
          calls <code>{tool}</code>
        </>
      )}
      {target && ` hands off to ${target}`} · for <CustomerName of={card} />
    </>
  );
  return (
    <div className="card-page" data-pane={pane}>
      <div className="views panes">
        <Filter state={{ names: PANES, current: pane, choose: setPane }} />
      </div>
      <CardFrame card={card} byline={byline} onDecided={onDecided}>
        {entry && isOperator(user) && <CaseOffer sessionId={card.sessionId} entry={entry} />}
        <Findings card={card} />
        <Warnings card={card} />
        <Edits card={card} />
        <Section title={card.kind === 'sample' ? 'Why it is here' : 'Why it was stopped'}>
          <Exact text={whyStopped(card)} />
        </Section>
        {withheld && (
          <Section title="The text">
            <p className="callout neutral">
              <Exact text={withheld.text} />
            </p>
          </Section>
        )}
        <Arguments card={card} onShow={show} />
        <Guidance card={card} />
        {files.length > 0 && (
          <Section title="Files from the customer">
            <Files files={files} />
          </Section>
        )}
        {preview?.facts != null && (
          <Section title="Facts">
            <Value value={preview.facts} />
          </Section>
        )}
        <RecentCards card={card} />
      </CardFrame>
      <aside aria-label="Conversation">
        <header className="row spread">
          <h2>Conversation</h2>
          {isOperator(user) && (
            <Link href={`/sessions/${card.sessionId}`}>
              Open the session <ArrowUpRight />
            </Link>
          )}
        </header>
        <Problem error={session.error} onRetry={() => void session.refetch()} />
        {session.data && <SessionOrigin session={session.data} />}
        <Transcript conversation={conversation} spotlight={spotlight} cardId={card.id} />
      </aside>
    </div>
  );
}

export function CardPage({ id, onDecided }: { id: string; onDecided: OnDecided }): ReactNode {
  return (
    <Loaded query={useCard(id)}>
      {(card) =>
        card.kind === 'lesson' ? (
          <LessonCard card={card} onDecided={onDecided} />
        ) : (
          <SessionCard card={card} onDecided={onDecided} />
        )
      }
    </Loaded>
  );
}
