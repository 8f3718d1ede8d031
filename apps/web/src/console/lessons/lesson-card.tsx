import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { type Approval, lessonChangeSchema, lessonScoresSchema } from '@app/protocol';
import { CardFrame, type OnDecided } from '../card/card-frame.js';
import { Section } from '../card/section.js';
import { LessonDiff } from './lesson-diff.js';
import { Scores } from './scores.js';

/** It comes from no conversation, and its session is not a real one. */
export function LessonCard({ card, onDecided }: { card: Approval; onDecided: OnDecided }): ReactNode {
  const change = lessonChangeSchema.parse(card.arguments);
  const byline = (
    <>
      {card.agent} · {change.base === null ? 'has no lessons before these' : `replaces version ${change.base}`} ·{' '}
      <Link href="/evals/lessons">All lessons</Link>
    </>
  );
  return (
    <div className="card-page alone">
      <CardFrame card={card} byline={byline} onDecided={onDecided}>
        <Section title="The change">
          <div className="stack tight">
            <p className="quiet">
              Once approved, these follow the agent’s instructions in every conversation. A model wrote them from
              customers’ words, so read them as you would a stranger’s patch.
            </p>
            <LessonDiff change={change} />
          </div>
        </Section>
        <Section title="Scores">
          <div className="stack tight">
            <Scores scores={lessonScoresSchema.parse(card.preview?.facts)} />
            <p className="quiet">
              The cases held apart count most, since the lessons were not written from them. With few cases, a gain can
              be chance.
            </p>
          </div>
        </Section>
      </CardFrame>
    </div>
  );
}
