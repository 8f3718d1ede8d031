import type { ReactNode } from 'react';
import { Link } from 'wouter';
import type { EvalJob, Label, LearningFinding, LearningReport } from '@app/protocol';
import { useSite } from '../../shared/site.js';
import { Empty } from '../../shared/states.js';
import { Value } from '../../shared/text/value.js';
import { Badge } from '../parts/badge.js';
import { TokensAndCost } from '../parts/cost.js';
import { EvalJobs } from '../parts/eval-jobs.js';
import { counted } from '../parts/figures.js';
import { Scores } from './scores.js';

const OUTCOMES: Record<LearningFinding['outcome'], Label> = {
  proposed: ['Proposed', 'good'],
  too_few_cases: ['Too few cases', 'neutral'],
  no_gain: ['No gain', 'neutral'],
  no_gain_held_apart: ['No gain on cases held apart', 'neutral'],
  breaks_committed: ['Breaks a committed case', 'warn'],
  out_of_budget: ['Out of budget', 'warn'],
  not_run: ['Could not be run', 'bad'],
};

function Finding({
  finding: { agent, outcome, why, approvalId, lessons, scores },
}: {
  finding: LearningFinding;
}): ReactNode {
  return (
    <div className="step stack tight">
      <p className="row spread">
        <strong>{agent}</strong> <Badge label={OUTCOMES[outcome]} />
      </p>
      {/* A proposal's `why` says that it waits for a reviewer, which only its card can still tell. */}
      <p>{approvalId ? <Link href={`/cards/${approvalId}`}>Open its card</Link> : why}</p>
      {lessons && <Value value={{ theBestCandidate: lessons }} />}
      <Scores scores={scores} />
    </div>
  );
}

function Round({ report: { agents, usage } }: { report: LearningReport }): ReactNode {
  return (
    <div className="stack tight">
      {agents.length === 0 && <p>There were no recent mistakes to learn from.</p>}
      {agents.map((finding) => (
        <Finding key={finding.agent} finding={finding} />
      ))}
      <p className="quiet">
        <TokensAndCost usage={usage} />
      </p>
    </div>
  );
}

function labelOf({ learning }: EvalJob): Label {
  const count = learning?.agents.filter(({ outcome }) => outcome === 'proposed').length ?? 0;
  return count > 0 ? [counted(count, 'proposal'), 'good'] : ['Nothing proposed', 'neutral'];
}

export function Rounds(): ReactNode {
  return (
    <EvalJobs
      kind="learning"
      title="Rounds of learning"
      action={useSite().learns ? 'Learn now' : undefined}
      empty={<Empty title="No round yet" />}
      labelOf={labelOf}
      reportOf={({ learning }) => learning && <Round report={learning} />}
    />
  );
}
