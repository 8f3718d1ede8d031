import type { ReactNode } from 'react';
import type { Fork, Line } from '@app/protocol';
import { Badge } from '../parts/badge.js';
import { asUsage } from '../parts/figures.js';
import { DryRunLine } from './dry-run-line.js';

const SIDES = ['What happened', 'The fork'] as const;

function Side({ name, line }: { name: string; line: Line | undefined }): ReactNode {
  return (
    <div className="side" role="group" aria-label={name}>
      {line ? <DryRunLine line={line} /> : <span className="quiet">Nothing more</span>}
    </div>
  );
}

/** It arrives below its form, which on a phone is out of sight. */
const takeFocus = (section: HTMLElement | null): void => section?.focus({ focusVisible: false });

export function Comparison({ result }: { result: Fork }): ReactNode {
  const { original, fork, firstDifference, diverged, usage } = result;
  return (
    <section ref={takeFocus} className="stack tight" aria-label="Comparison" tabIndex={-1}>
      <p>
        <strong>{firstDifference === null ? 'The agents did the same.' : 'The fork went another way.'}</strong>{' '}
        <span className="quiet">{asUsage(usage)}</span>
      </p>
      <div className="sides names" aria-hidden>
        {SIDES.map((name) => (
          <strong key={name}>{name}</strong>
        ))}
      </div>
      <ol className="items stack tight">
        {Array.from({ length: Math.max(original.length, fork.length) }, (_, index) => (
          <li key={index} className="sides" aria-current={index === firstDifference}>
            {index === firstDifference && (
              <p>
                <Badge label={['First difference', 'warn']} />
              </p>
            )}
            <Side name={SIDES[0]} line={original[index]} />
            <Side name={SIDES[1]} line={fork[index]} />
          </li>
        ))}
      </ol>
      {diverged && (
        <p className="callout warn">
          <strong>The fork diverged.</strong> It made a call that this session has no result for. No tool runs in a
          fork, so it ends there. That does not mean that the call was wrong.
        </p>
      )}
    </section>
  );
}
