import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { type Advice, type Approval, headlineOf, standingOf } from '@app/protocol';
import { useAccount } from '../../shared/auth/account.js';
import { Problem } from '../../shared/states.js';
import { Exact } from '../../shared/text/exact.js';
import { Time } from '../../shared/time.js';
import { Badge } from '../parts/badge.js';
import { useNewest } from '../parts/live-cards.js';
import { Section } from './section.js';

/* What helps a reviewer decide, beside the call itself. */

const RECENT = 5;

const VERDICTS: Record<Advice['verdict'], string> = {
  approve: 'It would approve.',
  reject: 'It would reject.',
  unsure: 'It is unsure.',
};

export function Findings({ card: { findings = [] } }: { card: Approval }): ReactNode {
  if (findings.length === 0) return null;
  return (
    <section className="callout bad stack tight" aria-label="Findings">
      <strong>The checks found:</strong>
      {findings.map(({ check, message }) => (
        <p key={check}>
          <Exact text={message} /> <code>{check}</code>
        </p>
      ))}
    </section>
  );
}

export function Guidance({ card: { guidance, preview, advice } }: { card: Approval }): ReactNode {
  const links = preview?.links ?? [];
  return (
    <>
      {(guidance ?? links.length > 0) && (
        <Section title="What to check">
          {guidance && (
            <p>
              <Exact text={guidance} />
            </p>
          )}
          {links.map(({ label, url }, index) => (
            <p key={index}>
              <a href={url} target="_blank" rel="noreferrer">
                <Exact text={label} />
              </a>
            </p>
          ))}
        </Section>
      )}
      {advice && (
        <Section title="A model’s advice">
          <p>
            <strong>{VERDICTS[advice.verdict]}</strong> <Exact text={advice.reason} />
          </p>
          <p className="quiet">It can be wrong, or misled by the customer. The decision is yours.</p>
        </Section>
      )}
    </>
  );
}

function RecentCard({ card: read }: { card: Approval }): ReactNode {
  const card = useNewest(read);
  return (
    <li>
      <Link href={`/cards/${card.id}`}>
        <Exact text={headlineOf(card)} />
      </Link>{' '}
      <Badge label={standingOf(card)} />{' '}
      <span className="quiet">
        <Time at={card.createdAt} />
      </span>
    </li>
  );
}

export function RecentCards({ card: { id, userId, issuer } }: { card: Approval }): ReactNode {
  const { client } = useAccount();
  const { data, error, refetch } = useQuery({
    queryKey: ['recent cards', id],
    queryFn: () => client.approvals.list({ userId, issuer, order: 'newest', limit: RECENT + 1 }),
  });
  const others = data?.items.filter((card) => card.id !== id).slice(0, RECENT) ?? [];
  if (others.length === 0 && !error) return null;
  return (
    <Section title="This customer’s other cards">
      <Problem error={error} onRetry={() => void refetch()} />
      <ul className="items stack tight">
        {others.map((card) => (
          <RecentCard key={card.id} card={card} />
        ))}
      </ul>
    </Section>
  );
}
