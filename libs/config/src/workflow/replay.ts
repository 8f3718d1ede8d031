import { createHash } from 'node:crypto';
import { setImmediate as afterMicrotasks } from 'node:timers/promises';
import { stringify } from 'safe-stable-stringify';
import { type StepRecord, stringifyClean, type WorkflowInput } from '@app/protocol';
import { messageOf } from '../config-error.js';
import { type BoundStep, StepFailed } from './steps.js';

export interface StepRequest {
  step: string;
  /** As JSON. */
  arguments: string;
  digest: string;
}

/** What a workflow does next. `refused` is a step that a person or a rule stopped, and that `run` did not catch. */
export type Move =
  | { type: 'steps'; steps: StepRequest[] }
  | { type: 'answer'; text: string }
  | { type: 'waiting' | 'refused' }
  | { type: 'failed' | 'changed'; problem: string };

export type Run = (steps: Record<string, (input?: unknown) => Promise<unknown>>, start: WorkflowInput) => unknown;

const REFUSALS = [
  'rejected',
  'denied',
  'blocked',
  'expired',
  'withdrawn',
  'cancelled',
  'stopped',
  'duplicate',
  'stale',
];

function requestOf(step: BoundStep, input: unknown): StepRequest {
  const text = stringifyClean(step.argumentsOf(input));
  const digest = createHash('sha256')
    .update(stringify([JSON.parse(text)]))
    .digest('base64url')
    .slice(0, 22);
  return { step: step.name, arguments: text, digest };
}

function endingIn(error: unknown): Move {
  if (!(error instanceof StepFailed)) return { type: 'failed', problem: `It threw: ${messageOf(error)}` };
  if (REFUSALS.includes(error.outcome)) return { type: 'refused' };
  return { type: 'failed', problem: `Its step ${error.step} ended as ${error.outcome}: ${error.message}` };
}

function answerOf(value: unknown): Move {
  return { type: 'answer', text: typeof value === 'string' ? value : value == null ? '' : stringifyClean(value) };
}

function differenceOf(asked: StepRequest[], stored: StepRecord[]): string | undefined {
  const names = (steps: { step: string }[]): string => steps.map(({ step }) => step).join(', ') || 'nothing';
  if (names(asked) !== names(stored)) return `It now asks for ${names(asked)} where it asked for ${names(stored)}.`;
  const other = asked.find(({ digest }, index) => digest !== stored[index]?.digest);
  return other && `It now gives ${other.step} other arguments than it did.`;
}

/**
 * Runs a workflow's function from the top, answering its steps from the record, until it asks for one that is not there.
 * No step is run. Each round is answered whole and in order, so a pure function always takes the same path.
 */
export async function replay(
  run: Run,
  steps: Map<string, BoundStep>,
  start: WorkflowInput,
  rounds: StepRecord[][],
): Promise<Move> {
  let asked: (StepRequest & { answer: (record: StepRecord) => void })[] = [];
  let ending: Move | undefined;
  const caller = (step: BoundStep) => (input?: unknown) => {
    const result = new Promise<StepRecord>((answer) => asked.push({ ...requestOf(step, input), answer })).then(
      (record) => step.resultOf(structuredClone(record)),
    );
    // `run` gets the rejection when it awaits this. Until then it must not count as unhandled.
    void Promise.allSettled([result]);
    return result;
  };
  const callers = Object.fromEntries([...steps].map(([key, step]) => [key, caller(step)]));
  void Promise.resolve()
    .then(() => run(callers, structuredClone(start)))
    .then(answerOf)
    .catch(endingIn)
    .then((move) => (ending = move));

  for (const round of rounds) {
    await afterMicrotasks();
    const problem = differenceOf(asked, round);
    if (problem) return { type: 'changed', problem };
    if (round.some(({ outcome }) => outcome === null)) return { type: 'waiting' };
    const answered = asked;
    asked = [];
    for (const [index, record] of round.entries()) answered[index]?.answer(record);
  }
  await afterMicrotasks();
  if (ending?.type === 'answer' && asked[0])
    return { type: 'failed', problem: `It returned without awaiting ${asked[0].step}, which did not run.` };
  if (ending) return ending;
  if (asked.length > 0) return { type: 'steps', steps: asked.map(({ answer: _answer, ...request }) => request) };
  return { type: 'failed', problem: 'It awaits something that is not one of its steps. Put that in a step.' };
}
