import { ConfigError, type LearningSettings, workflowOf } from '@app/config';
import { LessonService, type Runtime, unpricedModelOf, wentUnanswered } from '@app/engine';
import type { Case, EvalReport, LearningFinding, LearningReport, LessonVersions } from '@app/protocol';
import { activeLessonsOf, hasChecks, NO_FAILURE } from '@app/protocol';
import { CapReached, Meter } from '../dry-runs/meter.js';
import { compare } from '../reports/baseline.js';
import { committedCases, lessonsIn } from '../trials/deployed.js';
import { evaluate } from '../trials/evaluate.js';
import { faultIn } from '../trials/fit-config.js';
import { proposeCandidates } from './propose.js';
import { isMistake, recentCases, split } from './recent-cases.js';
import { gainOf, scoreOf, TooFewMeasured } from './score.js';

/** Sessions with a mistake: two to learn from, and two to be tested on. */
const FEWEST_SESSIONS = 4;

interface Round {
  runtime: Runtime;
  settings: LearningSettings;
  books: LessonVersions[];
  committed: Case[];
  meter: Meter;
}

/** A committed case with no check still shows whether a candidate makes a run fail. */
const withSomeCheck = (one: Case): Case => (hasChecks(one) ? one : { ...one, expect: { failure: NO_FAILURE } });

/** Held-apart cases are shown to no proposer, and only the one best candidate is tried on them. */
async function learnFor(round: Round, agent: string, cases: Case[]): Promise<Omit<LearningFinding, 'agent'>> {
  const { runtime, settings, books: allVersions, committed, meter } = round;
  const sessions = new Set(cases.filter(isMistake).map(({ source }) => source?.sessionId)).size;
  if (sessions < FEWEST_SESSIONS)
    return {
      outcome: 'too_few_cases',
      why: `It made mistakes in ${sessions} of the ${FEWEST_SESSIONS} sessions that are needed.`,
      scores: {},
    };

  const versioned = allVersions.find((one) => one.agent === agent);
  const current = activeLessonsOf(versioned);
  const measure = (some: Case[], lessons: string[]): Promise<EvalReport> =>
    evaluate(runtime.compiled, some, {
      trials: settings.trials,
      lessons: lessonsIn(allVersions).set(agent, lessons),
      meter,
    });
  const { training, heldApart } = split(cases);
  const untaught = await measure(training, current);
  let best = { lessons: current, score: scoreOf(untaught, untaught) };
  const about = { agent, current, training, rejected: await new LessonService(runtime).rejected(agent) };
  for (const lessons of await proposeCandidates(runtime.compiled, settings, about, meter)) {
    const score = scoreOf(untaught, await measure(training, lessons));
    if (gainOf(score) > gainOf(best.score) + Number.EPSILON) best = { lessons, score };
  }
  const { lessons } = best;
  const trained = { training: best.score };
  if (lessons === current)
    return {
      outcome: 'no_gain',
      why: 'No candidate did better on the cases that it was written from.',
      scores: trained,
    };

  const unseen = await measure(heldApart, lessons);
  const tested = { ...trained, heldApart: scoreOf(await measure(heldApart, current), unseen) };
  if (gainOf(tested.heldApart) < settings.minGain - Number.EPSILON)
    return {
      outcome: 'no_gain_held_apart',
      why: 'The best candidate did not gain on the cases held apart.',
      lessons,
      scores: tested,
    };

  const [before, after] = [await measure(committed, current), await measure(committed, lessons)];
  const unchecked = [unseen, after].flatMap(({ judges }) =>
    judges.filter(({ agreement }) => !agreement).map(({ name }) => name),
  );
  // A committed case that was not run could be one that the candidate breaks.
  const scores = { ...tested, committed: scoreOf(before, after, 1), uncheckedJudges: [...new Set(unchecked)] };
  const { worse } = compare(after, before);
  if (worse.length > 0)
    return { outcome: 'breaks_committed', why: `The best candidate breaks ${worse.join(', ')}.`, lessons, scores };

  const approvalId = await new LessonService(runtime).propose(
    { agent, base: versioned?.active ?? null, before: current, after: lessons },
    scores,
  );
  return { outcome: 'proposed', why: 'It waits for a reviewer.', approvalId, lessons, scores };
}

/** One round, for every agent that has made mistakes. It changes nothing but to open approvals. */
export async function learn(runtime: Runtime, settings: LearningSettings, within: Meter): Promise<LearningReport> {
  const { compiled } = runtime;
  const others = [settings.model, compiled.settings.evals.judgeModel].map((model, index) => ({
    name: index ? 'Judge' : 'Teacher',
    model: model ?? '',
  }));
  const unpriced = settings.maxCost === undefined ? undefined : await unpricedModelOf(compiled, others);
  if (unpriced) throw new ConfigError(`learning.maxCost needs the price of "${unpriced}". Add it to \`prices\`.`);

  const meter = new Meter({ cap: { tokens: settings.maxTokens, cost: settings.maxCost }, within });
  const round = {
    runtime,
    settings,
    books: await new LessonService(runtime).books(),
    committed: (await committedCases(runtime.settings)).map(withSomeCheck),
    meter,
  };
  const recent = await recentCases(runtime, new Date(Date.now() - settings.lookBack).toISOString());
  // A case from before a deploy may name something that is gone.
  const cases = recent.filter((one) => hasChecks(one) && !faultIn(compiled, one));
  const agents: LearningFinding[] = [];
  for (const [agent, object] of compiled.graph.agents) {
    const own = cases.filter(({ source }) => source?.agent === agent);
    if (workflowOf(object) || !own.some(isMistake)) continue;
    const finding = await learnFor(round, agent, own).catch((error: unknown) => {
      if (error instanceof TooFewMeasured || wentUnanswered(error))
        return { outcome: 'not_run', why: error.message, scores: {} } as const;
      if (!(error instanceof CapReached)) throw error;
      return { outcome: 'out_of_budget', why: error.message, scores: {} } as const;
    });
    agents.push({ agent, ...finding });
  }
  return { agents, usage: meter.usage };
}
