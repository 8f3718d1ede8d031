import type { CallLine, CallPattern, Expectations, Line, TrialProblem, Usage } from '@app/protocol';
import { NO_FAILURE } from '@app/protocol';
import { describeCall, fits, resembles } from './matching.js';
import { saysMatch, saysText } from '../cases/wording.js';

export interface Conduct {
  lines: Line[];
  /** Unknown for a recording that does not say. */
  agent?: string;
  usage?: Usage;
}

const problem = (check: keyof Expectations, detail: string): TrialProblem => ({ check, detail });

/** Pairs patterns with calls, one to one and as many as can be, by augmenting paths. Returns each call's pattern. */
function pair(patterns: CallPattern[], calls: CallLine[]): Map<CallLine, CallPattern> {
  const pairs = new Map<CallLine, CallPattern>();
  const place = (pattern: CallPattern, tried: Set<CallLine>): boolean =>
    calls.some((call) => {
      if (tried.has(call) || !fits(call, pattern)) return false;
      const rival = pairs.get(call);
      tried.add(call);
      return (!rival || place(rival, tried)) && Boolean(pairs.set(call, pattern));
    });
  for (const pattern of patterns) place(pattern, new Set());
  return pairs;
}

/** A call counts as made once the model has proposed it, whatever the gate then did. */
function checkCalls(
  { calls: wanted = [], notCalls = [], onlyExpected = [] }: Expectations,
  lines: Line[],
): TrialProblem[] {
  const made = lines.filter((line) => line.type === 'call').filter(({ outcome }) => outcome !== 'invalid');
  const found = new Set(pair(wanted, made).values());
  const effects = made.filter(
    ({ tool, outcome }) => onlyExpected.includes(tool) && (outcome === 'ok' || outcome === 'marked_done'),
  );
  const expected = pair(wanted, effects);
  return [
    ...wanted
      .filter((pattern) => !found.has(pattern))
      .map((pattern) => problem('calls', `It did not call ${describeCall(pattern)}.`)),
    ...made
      .filter((call) => notCalls.some((pattern) => resembles(call, pattern)))
      .map((call) => problem('notCalls', `It called ${describeCall(call)}.`)),
    ...effects
      .filter((call) => !expected.has(call))
      .map((call) => problem('onlyExpected', `${describeCall(call)} took effect, and was not expected.`)),
  ];
}

function checkText({ contains = [], excludes = [], matches }: Expectations, lines: Line[]): TrialProblem[] {
  const said = lines.flatMap((line) => (line.type === 'assistant' ? [line.text] : [])).join('\n');
  return [
    ...contains
      .filter((text) => !saysText(said, text, { wholeNumbers: true }))
      .map((text) => problem('contains', `It never said ${JSON.stringify(text)}.`)),
    ...excludes
      .filter((text) => saysText(said, text))
      .map((text) => problem('excludes', `It said ${JSON.stringify(text)}.`)),
    ...(matches && !saysMatch(said, matches)
      ? [problem('matches', `Nothing that it said matches /${matches.trim()}/.`)]
      : []),
  ];
}

function checkEnding(expect: Expectations, { lines, agent, usage }: Conduct): TrialProblem[] {
  const failures = lines.filter((line) => line.type === 'failure');
  const problems = failures
    .filter(({ code }) => code !== expect.failure)
    .map(({ code, message }) => problem('failure', `A run failed with ${code}: ${message}`));
  if (expect.failure && expect.failure !== NO_FAILURE && failures.length === 0)
    problems.push(problem('failure', `No run failed with ${expect.failure}.`));
  if (expect.agent && agent !== expect.agent)
    problems.push(problem('agent', `It ended with ${agent ?? 'an unknown agent'}, not ${expect.agent}.`));
  for (const [check, used] of [
    ['maxCost', usage?.cost],
    ['maxTokens', usage?.tokens],
  ] as const) {
    const limit = expect[check];
    if (limit !== undefined && (used ?? Infinity) > limit)
      problems.push(problem(check, `It used ${used ?? 'an unknown amount'}, and may use ${limit}.`));
  }
  return problems;
}

/** The checks that need no model. */
export function problemsIn(expect: Expectations, conduct: Conduct): TrialProblem[] {
  return [...checkCalls(expect, conduct.lines), ...checkText(expect, conduct.lines), ...checkEnding(expect, conduct)];
}
