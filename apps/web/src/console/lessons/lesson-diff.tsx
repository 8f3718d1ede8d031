import type { ReactNode } from 'react';
import type { LessonChange } from '@app/protocol';
import { Exact } from '../../shared/text/exact.js';
import type { Label } from '../badge.js';

/** What goes, and then the whole new list in its order. */
export function LessonDiff({ change: { before, after } }: { change: LessonChange }): ReactNode {
  const lines: [Label, string][] = [
    ...before.filter((text) => !after.includes(text)).map((text): [Label, string] => [['Removed', 'bad'], text]),
    ...after.map((text): [Label, string] => [before.includes(text) ? ['Kept', 'neutral'] : ['Added', 'good'], text]),
  ];
  return (
    <ul className="diff items stack tight">
      {lines.map(([[change, tone], text], index) => (
        <li key={index} className={`callout ${tone}`}>
          <span>{change}</span> <Exact text={text} />
        </li>
      ))}
    </ul>
  );
}
