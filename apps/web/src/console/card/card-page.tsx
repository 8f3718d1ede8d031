import { type ReactNode, useState } from 'react';
import { Link } from 'wouter';
import type { Approval } from '@app/protocol';
import { useAccount } from '../../shared/auth/account.js';
import { Loaded } from '../../shared/states.js';
import { Exact } from '../../shared/text/exact.js';
import { Value } from '../../shared/text/value.js';
import { Time } from '../../shared/time.js';
import { useConversation } from '../../shared/use-conversation.js';
import { Badge } from '../badge.js';
import { DecisionPanel } from '../decision/decision-panel.js';
import { Countdown } from '../queue/countdown.js';
import { Lookers, useLookAt } from '../queue/lookers.js';
import { isOperator } from '../rights.js';
import { type Spotlight, Transcript } from '../sessions/transcript.js';
import { Arguments } from './arguments.js';
import { headlineOf, standingOf, whyStopped } from './card-words.js';
import { Closing } from './closing.js';
import { Section } from './section.js';
import { Terms } from './terms.js';
import { useCard } from './use-card.js';
import { Warnings } from './warnings.js';

type OnDecided = (card: Approval) => void;

/** So that the arrow keys scroll the card, and a screen reader announces it. Someone who is typing is left alone. */
function takeFocus(card: HTMLElement | null): void {
  if (!document.activeElement?.matches('input')) card?.focus({ preventScroll: true, focusVisible: false });
}

function Card({ card, onDecided }: { card: Approval; onDecided: OnDecided }): ReactNode {
  const { user } = useAccount();
  const conversation = useConversation(card.sessionId);
  const [spotlight, setSpotlight] = useState<Spotlight>();
  useLookAt(card.id);
  const { agent, tool, target, preview, withheld } = card;
  return (
    <div className="card-page">
      <article ref={takeFocus} className="card" aria-label="Card" tabIndex={0}>
        <div className="dossier stack">
          <header className="stack tight">
            <p className="row">
              <Badge label={standingOf(card)} />
              {card.status === 'pending' && card.expiresAt && <Countdown to={card.expiresAt} />}
              <Lookers cardId={card.id} />
            </p>
            <h1>
              <Exact text={headlineOf(card)} />
            </h1>
            <p className="quiet">
              {agent}
              {tool && (
                <>
                  {' '}
                  calls <code>{tool}</code>
                </>
              )}
              {target && ` hands off to ${target}`} · for <bdi>{card.userId}</bdi> · <Time at={card.createdAt} />
            </p>
          </header>
          <Closing card={card} />
          <Warnings card={card} />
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
          <Arguments card={card} onShow={(seq) => setSpotlight({ seq })} />
          {preview?.facts != null && (
            <Section title="Facts">
              <Value value={preview.facts} />
            </Section>
          )}
          <Terms card={card} />
        </div>
        <DecisionPanel card={card} onDecided={onDecided} />
      </article>
      <aside aria-label="Conversation">
        <header className="row spread">
          <h2>Conversation</h2>
          {isOperator(user) && <Link href={`/sessions/${card.sessionId}`}>Open the session</Link>}
        </header>
        <Transcript conversation={conversation} spotlight={spotlight} cardId={card.id} />
      </aside>
    </div>
  );
}

export function CardPage({ id, onDecided }: { id: string; onDecided: OnDecided }): ReactNode {
  return <Loaded query={useCard(id)}>{(card) => <Card card={card} onDecided={onDecided} />}</Loaded>;
}
