import { Circle, type LucideIcon, ShieldCheck, Sparkles, Wrench } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { OUTCOMES, type Run, type Tone, type TraceStep } from '@app/protocol';
import { Value } from '../../shared/text/value.js';
import { Badge } from '../parts/badge.js';
import { Cost } from '../parts/cost.js';
import { asCount, asDuration, counted } from '../parts/figures.js';
import { ForkForm } from '../fork/fork-form.js';
import { useWasForked } from '../fork/use-fork.js';
import { ACTIONS } from '../parts/outcomes.js';
import { Shown } from '../parts/shown.js';
import { ToolOutput } from '../parts/tool-output.js';
import { eventOf, factsOf, sentenceOf } from './event-words.js';
import { ModelDetails } from './model-details.js';

const MARKS: Record<TraceStep['type'], [LucideIcon, Tone?]> = {
  model: [Sparkles, 'info'],
  gate: [ShieldCheck, 'warn'],
  tool: [Wrench, 'good'],
  event: [Circle],
};

function Title({ step }: { step: TraceStep }): ReactNode {
  switch (step.type) {
    case 'model':
      return (
        <>
          <strong>{step.agent}</strong> asks <code>{step.model}</code>{' '}
          {step.failure && (
            <>
              <Badge label={['No reply', 'warn']} />{' '}
            </>
          )}
          {!!step.unreadFiles?.length && (
            <>
              <Badge label={[`Not given ${counted(step.unreadFiles.length, 'file')}`, 'warn']} />{' '}
            </>
          )}
          <span className="quiet">
            · {step.estimated && 'about '}
            {asCount(step.inputTokens)} in{step.cachedInputTokens ? ` (${asCount(step.cachedInputTokens)} cached)` : ''}
            , {asCount(step.outputTokens)} out ·{' '}
            <Cost usage={{ tokens: step.inputTokens + step.outputTokens, cost: step.cost }} />
            {step.attempts > 1 && ` · ${step.attempts} attempts`}
          </span>
        </>
      );
    case 'gate':
      return (
        <>
          Gate for <code>{step.tool}</code> <Badge label={ACTIONS[step.action]} />{' '}
          {step.rule && <span className="quiet">by the rule “{step.rule}”</span>}
        </>
      );
    case 'tool':
      return (
        <>
          Tool <code>{step.tool}</code> <Badge label={step.outcome ? OUTCOMES[step.outcome] : ['No result', 'info']} />
        </>
      );
    case 'event':
      return sentenceOf(eventOf(step));
  }
}

function Details({ runId, step }: { runId: string; step: TraceStep }): ReactNode {
  switch (step.type) {
    case 'model':
      return <ModelDetails runId={runId} step={step} />;
    case 'gate':
      return <Value value={step.why ? { why: step.why, arguments: step.arguments } : step.arguments} />;
    case 'tool':
      return (
        <>
          <h2>Asked</h2>
          <Value value={step.arguments} />
          <h2>Result</h2>
          <ToolOutput output={step.output} />
          <Shown shown={step.shown} />
        </>
      );
    case 'event':
      return <Value value={{ at: new Date(step.at).toLocaleString(), ...factsOf(eventOf(step)) }} />;
  }
}

export function Step({ run, step, longestMs }: { run: Run; step: TraceStep; longestMs: number }): ReactNode {
  const wasForked = useWasForked(run.id, step.seq);
  const [isOpen, setIsOpen] = useState(wasForked);
  const [isForking, setIsForking] = useState(wasForked);
  const [Icon, tone] = MARKS[step.type];
  const ms = 'ms' in step ? step.ms : null;
  return (
    <li data-type={step.type}>
      <Icon className={tone} />
      <details open={isOpen} onToggle={({ currentTarget }) => setIsOpen(currentTarget.open)}>
        <summary>
          <span>
            <Title step={step} />
          </span>
          {ms !== null && (
            <span className="took quiet">
              <span className="meter">
                <span style={{ width: `${(100 * ms) / longestMs}%` }} />
              </span>
              {asDuration(ms / 1000)}
            </span>
          )}
        </summary>
        {isOpen && (
          <div className="callout stack tight">
            <p>
              <button className="link" aria-expanded={isForking} onClick={() => setIsForking(!isForking)}>
                Run again from here…
              </button>
            </p>
            {isForking && <ForkForm run={run} seq={step.seq} />}
            <Details runId={run.id} step={step} />
          </div>
        )}
      </details>
    </li>
  );
}
