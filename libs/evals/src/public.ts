/** What builders import from `countersign/testing`. Everything named here is a promise to them. */
import type { Model } from '@openai/agents';
import type { z } from 'zod';
import type { Config } from '@app/config';
import { compileConfig, settingsOf } from '@app/engine';
import { caseSchema, toJson } from '@app/protocol';
import type { CallPattern, Case as ParsedCase, EvalReport, Expectations, lineSchema, Stub } from '@app/protocol';
import { type LoadedCase, loadCases as loadFrom } from './cases/files.js';
import { parseLocated } from './cases/text-file.js';
import { evaluate as evaluateOn } from './trials/evaluate.js';

export { type Prompt, type ScriptedReply, scriptedModel } from './scripted-model.js';
export { type Judgement, judgeCall, type ProposedCall } from './testing/judge-call.js';
export { startChat, type TestChat } from './testing/test-chat.js';
export type { EvalReport };
export type { Line } from '@app/protocol';

type Lenient<Value> = Value extends (infer Item)[] ? Item | Item[] : Value;
type Calls = Lenient<(string | CallPattern)[]>;

/** As in a case file. */
export interface Case extends Pick<ParsedCase, 'agent' | 'user' | 'entry' | 'input' | 'state' | 'source'> {
  id?: string;
  /** Its file and line. */
  place?: string;
  messages?: string | string[];
  history?: z.input<typeof lineSchema>[];
  standIns?: (Partial<Stub> & Pick<Stub, 'tool'>)[];
  recordings?: ParsedCase['recordings'];
  expect?: { calls?: Calls; notCalls?: Calls } & {
    [Check in Exclude<keyof Expectations, 'calls' | 'notCalls'>]?: Lenient<Expectations[Check]>;
  };
}

export interface TestOptions {
  /** For every agent, in the place of its own. */
  model?: string | Model;
  /** Default 1. */
  trials?: number;
}

/** From files and folders. */
export function loadCases(...paths: string[]): Promise<(Case & { id: string })[]> {
  return loadFrom(paths);
}

function parseCase({ place, ...one }: Case, index: number): LoadedCase {
  const at = typeof place === 'string' ? place : `Case ${index + 1}`;
  return { ...parseLocated(caseSchema, { value: toJson({ id: index + 1, ...one }), placeOf: () => at }), place: at };
}

/** As `countersign eval`. It needs no server and no database, and runs no real tool. */
export async function evaluate<Context>(
  config: Config<Context>,
  cases: Case[],
  options: TestOptions = {},
): Promise<EvalReport> {
  const { model, trials = 1 } = options;
  if (!Number.isInteger(trials) || trials < 1) throw new RangeError('`trials` must be a whole number, 1 or more.');
  const compiled = await compileConfig(settingsOf(config));
  try {
    // One at a time, so that a list of scripted replies is read in a known order.
    return await evaluateOn(compiled, cases.map(parseCase), { model, trials, concurrency: 1 });
  } finally {
    await compiled.close();
  }
}

const VERDICTS: Record<string, string> = { not_run: 'could not be run', unchecked: 'has no checks' };

/** Rejects, with what went wrong and the conversation, unless every trial of the case passes. */
export async function assertPasses<Context>(config: Config<Context>, one: Case, options?: TestOptions): Promise<void> {
  const [{ id, trials } = { id: '', trials: [] }] = (await evaluate(config, [one], options)).cases;
  const bad = trials.find(({ status }) => status !== 'passed');
  if (!bad) return;
  const said = [
    ...bad.problems.map(({ check, detail }) => `${check}: ${detail}`),
    '',
    ...(bad.lines ?? []).map((line) => JSON.stringify(line)),
  ];
  throw new Error(`The case ${id} ${VERDICTS[bad.status] ?? bad.status}.\n${said.join('\n')}`);
}
