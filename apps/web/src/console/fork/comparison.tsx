import type { ReactNode } from 'react';
import { type Fork, type Line, listOf, type NewFork } from '@app/protocol';
import { Exact } from '../../shared/text/exact.js';
import { Badge } from '../parts/badge.js';
import { TokensAndCost } from '../parts/cost.js';
import { DryRunLine } from './dry-run-line.js';

const SIDES = ['What happened', 'The fork'] as const;

const VERDICTS: Record<Fork['verdict'], string> = {
  same: 'The agents did the same.',
  same_so_far: 'The agents agree as far as they can be compared.',
  different: 'The fork went another way.',
  not_run: 'The fork could not be run.',
};

/** Of the fork that was run, whatever its form holds by now. */
function changesIn({ message, model }: NewFork, { instructionsOf }: Fork): string {
  const changes = [
    message && 'another message',
    instructionsOf && `other instructions for ${instructionsOf}`,
    model && `the model ${model}`,
  ].flatMap((change) => change || []);
  return changes.length > 0 ? `With ${listOf(changes)}.` : 'With nothing changed.';
}

function Ending({ result: { verdict, diverged } }: { result: Fork }): ReactNode {
  if (verdict === 'same_so_far')
    return (
      <p className="callout">
        This session has no result for one of these calls, so what follows that call cannot be compared.
      </p>
    );
  return (
    verdict === 'different' &&
    diverged && (
      <p className="callout warn">
        <strong>The fork diverged.</strong> It made a call that this session has no result for. No tool runs in a fork,
        so it ends there. That does not mean that the call was wrong.
      </p>
    )
  );
}

function Side({ name, line }: { name: string; line: Line | undefined }): ReactNode {
  return (
    <div className="side" role="group" aria-label={name}>
      {line ? <DryRunLine line={line} /> : <span className="quiet">Nothing more</span>}
    </div>
  );
}

/** It arrives below its form, which on a phone is out of sight. */
const takeFocus = (section: HTMLElement | null): void => section?.focus({ focusVisible: false });

export function Comparison({ asked, result }: { asked: NewFork; result: Fork }): ReactNode {
  const { original, fork, verdict, problem, instructionsOf, firstDifference, usage } = result;
  const isUnused = instructionsOf && !problem && !fork.some((line) => 'agent' in line && line.agent === instructionsOf);
  return (
    <section ref={takeFocus} className="stack tight" aria-label="Comparison" tabIndex={-1}>
      <p>
        <strong>{VERDICTS[verdict]}</strong> {changesIn(asked, result)}{' '}
        <span className="quiet">
          <TokensAndCost usage={usage} />
        </span>
      </p>
      {problem && (
        <p className="callout bad">
          A model did not answer, so this says nothing about the agents. <Exact text={problem} />
        </p>
      )}
      {isUnused && <p className="callout warn">{instructionsOf} said nothing and called nothing in the fork.</p>}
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
      <Ending result={result} />
    </section>
  );
}
