import type { ReactNode } from 'react';
import { type LessonScores, listOf } from '@app/protocol';
import { asPercent } from '../parts/figures.js';
import { Table } from '../parts/table.js';

const SETS = [
  ['heldApart', 'Held apart'],
  ['training', 'Written from'],
  ['committed', 'Committed'],
] as const;

/** A candidate that was refused early has only some of them. */
export function Scores({ scores }: { scores: Partial<LessonScores> }): ReactNode {
  const { uncheckedJudges = [] } = scores;
  const rows = SETS.flatMap(([set, name]): [string, ...ReactNode[]][] => {
    const score = scores[set];
    if (!score) return [];
    return [[name, score.cases, ...[score.before, score.after].map((share) => asPercent(score.cases ? share : null))]];
  });
  return (
    <>
      <Table heads={['Trials that pass', 'Cases', 'Before', 'After']} rows={rows} />
      {uncheckedJudges.length > 0 && (
        <p className="callout warn">
          <strong>Not checked against reviewers:</strong> the {uncheckedJudges.length > 1 ? 'judges' : 'judge'}{' '}
          {listOf(uncheckedJudges.map((name) => `“${name}”`))}, on which these scores partly rest.
        </p>
      )}
    </>
  );
}
