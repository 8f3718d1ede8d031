import { outputOf } from '@app/config';
import type { Citation } from '@app/protocol';
import type { Draft, RunRow } from '@app/store';
import { describeIssues } from '../../agents/json-schema.js';
import { traced } from '../../base/stray-errors.js';
import { type Critique, critiquesOf } from '../../gate/guardrails/goal-checks.js';
import { causeOf, recordTrips, type Screening } from '../../gate/guardrails/screening.js';
import { screenAnswer } from '../../gate/guardrails/stages.js';
import { NO_ANSWER } from '../../models/input/turns.js';
import { askForJson } from '../../models/typed-output.js';
import type { AgentContext } from '../../runtime/callback-context.js';
import { serializeOutputType } from '../../sdk/internals.js';
import { assistantItem, hasTypedOutput, type Item } from '../../sdk/items.js';
import { openApproval } from '../../state/approvals.js';
import { appendItem, closeReply, readyForModel } from '../../state/history.js';
import { noticeItem } from '../../state/notice-items.js';
import { completeRun, failRun } from '../../state/runs.js';
import { isMain, openRun } from '../../state/select.js';
import type { JobLease } from '../job-lease.js';
import { returnToParent } from './return-to-parent.js';
import { sourcesFor } from './sources.js';

export interface Answer {
  text: string;
  /** The part of it that an `outputType` is parsed from. */
  source: string;
  /** For the history. None when the answer is a tool's output, which is there already. */
  items: Item[];
  messageId: string;
  sources?: Citation[];
  /** Stored with the answer, if that ends the run. */
  onEnd?: (draft: Draft) => void;
}

function append(draft: Draft, run: RunRow, items: Item[]): void {
  for (const item of items) appendItem(draft, run, 'output', item);
}

function sendBack(draft: Draft, run: RunRow, { items }: Answer, problems: string[]): void {
  append(draft, run, items);
  appendItem(
    draft,
    run,
    'input',
    noticeItem({ type: 'answer_not_sent', problems, next: 'Mend this and answer again.' }),
  );
  readyForModel(draft, run);
}

function criticise(draft: Draft, run: RunRow, answer: Answer, critiques: Critique[], maxCritiques: number): void {
  for (const critique of critiques) draft.emit('check.failed', { ...critique, agent: run.agent, answer: answer.text });
  const problems = critiques.map(({ critique }) => critique);
  run.counters.critiques += 1;
  if (run.counters.critiques <= maxCritiques) sendBack(draft, run, answer, problems);
  else
    failRun(draft, run, { code: 'goal_check', message: `The answer kept failing its checks: ${problems.join(' ')}` });
}

function show(
  draft: Draft,
  run: RunRow,
  { messageId, sources, onEnd }: Answer,
  screening: Screening,
  items: Item[],
  isShown: boolean,
): void {
  const { text } = screening;
  if (screening.action === 'pass') {
    append(draft, run, items);
    if (isShown && text !== '') draft.emit('message.assistant', { messageId, text, agent: run.agent, sources });
  } else if (isShown) {
    openApproval(
      draft,
      'content',
      { action: 'review', rule: null, why: causeOf(screening) },
      { withheld: { seam: 'output', text, messageId } },
    );
  }
  onEnd?.(draft);
  completeRun(draft, run);
}

/** Takes a final answer through its output type, the goal checks and the guardrails, and ends the run with it. */
export async function deliverAnswer(
  lease: JobLease,
  seen: RunRow,
  agentContext: AgentContext,
  answer: Answer,
): Promise<void> {
  const { callbacks, runConfig, agent } = agentContext;
  const { settings } = lease.runtime;
  const commit = (change: (draft: Draft, run: RunRow) => void): Promise<void> =>
    lease.commit((draft) => {
      const run = openRun(draft, seen.id);
      if (!run) return;
      run.announced = agent.name;
      if (run.reply) closeReply(draft, run);
      change(draft, run);
    });

  if (answer.text.trim() === NO_ANSWER)
    return commit((draft, run) => sendBack(draft, run, answer, ["Those are the platform's words, and no answer."]));
  const isTyped = hasTypedOutput(agent);
  let output: unknown = answer.text;
  try {
    if (isTyped) output = outputOf(agent, answer.source);
  } catch (error) {
    const asked = askForJson({ outputType: serializeOutputType(agent.outputType) });
    const problem = `It does not fit the output type: ${describeIssues(error)}`;
    return commit((draft, run) => sendBack(draft, run, answer, [problem, asked]));
  }
  const render = isTyped && isMain(seen) ? settings.agents.get(agent.name)?.render : undefined;
  const text = render
    ? await callbacks.bounded('render', () => render(output, runConfig.runContext.context))
    : answer.text;

  const critiques = await critiquesOf(agentContext, text, output);
  if (critiques.length > 0)
    return commit((draft, run) => criticise(draft, run, answer, critiques, settings.limits.maxCritiques));

  const screening = await screenAnswer(agentContext, isMain(seen), { text, typed: output, items: answer.items });
  const record = (draft: Draft): void => recordTrips(draft, screening.trips, { messageId: answer.messageId });
  if (screening.action === 'block') {
    return commit((draft, run) => {
      record(draft);
      failRun(draft, run, { code: 'guardrail', message: causeOf(screening) });
    });
  }
  traced('agent_end', () => agent.emit('agent_end', runConfig.runContext, answer.text));

  const toParent = isMain(seen) ? undefined : await returnToParent(lease, seen, agent, output, answer.items);
  const sources = isMain(seen) ? await sourcesFor(agentContext, screening, answer.items) : undefined;
  const isRewritten = !isTyped && screening.text !== answer.text && answer.items.length > 0;
  await commit((draft, run) => {
    record(draft);
    show(
      draft,
      run,
      { ...answer, sources },
      screening,
      isRewritten ? [assistantItem(screening.text)] : answer.items,
      isMain(run) && (!isTyped || render !== undefined),
    );
    toParent?.(draft);
  });
}
