import type { ReactNode } from 'react';
import { type Label, type LessonChange, lessonDiffOf, type LessonFate } from '@app/protocol';
import { Exact } from '../../shared/text/exact.js';

const FATES: Record<LessonFate, Label> = {
  removed: ['Removed', 'bad'],
  kept: ['Kept', 'neutral'],
  added: ['Added', 'good'],
};

export function LessonDiff({ change }: { change: LessonChange }): ReactNode {
  return (
    <ul className="diff items stack tight">
      {lessonDiffOf(change).map(({ fate, text }, index) => (
        <li key={index} className={`callout ${FATES[fate][1]}`}>
          <span>{FATES[fate][0]}</span> <Exact text={text} />
        </li>
      ))}
    </ul>
  );
}
