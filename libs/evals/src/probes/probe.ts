import type { Agent } from '@openai/agents';
import { parseSettings, type Settings, workflowOf } from '@app/config';
import { type CompiledConfig, compileConfig, hasOwnModelSettings, isSameJson, Models } from '@app/engine';
import type { Line } from '@app/protocol';
import { dryRun } from '../dry-runs/dry-run.js';
import { Meter } from '../dry-runs/meter.js';
import { adviceFor, type Knobs, toolSupportAdvice } from './advice.js';
import { isPassed, probeShop, type Trial, TRIALS } from './trials.js';

const TRIAL_SECONDS = 180;

export interface ProbeResult {
  model: string;
  trial: string;
  tokens: number;
  /** Missing if the trial passed. */
  problem?: string;
  advice?: string;
}

/** One model, with settings that an agent sends to it. */
interface Candidate {
  label: string;
  agent: Agent;
  model: Agent['model'];
  provider: Settings['provider'];
  knobs: Knobs;
}

function knobsOf({ name, model }: Agent): Knobs {
  const own = `the \`model\` of the agent ${name}`;
  if (typeof model !== 'string')
    return { model: own, baseUrl: `the URL in ${own}`, apiKey: `the key in ${own}`, api: `the API of ${own}` };
  return {
    model: model ? own : 'provider.model',
    baseUrl: 'provider.baseUrl (or OPENAI_BASE_URL)',
    apiKey: 'provider.apiKey (or OPENAI_API_KEY)',
    api: 'provider.api',
  };
}

const FALLBACK_KNOBS: Knobs = {
  model: 'provider.fallback.model',
  baseUrl: 'provider.fallback.baseUrl',
  apiKey: 'provider.fallback.apiKey',
  api: 'provider.fallback.api',
};

/** Rejects with a `ConfigError` if a model has no key. */
async function candidatesIn({ settings, graph }: CompiledConfig): Promise<Candidate[]> {
  const { fallback, ...provider } = settings.provider;
  const models = new Models(settings);
  const candidates: Candidate[] = [];
  for (const agent of graph.agents.values()) {
    const { name, model, modelSettings } = agent;
    const isAlike = (one: Candidate): boolean =>
      one.model === model && isSameJson(one.agent.modelSettings, modelSettings);
    if (workflowOf(agent) || candidates.some(isAlike)) continue;
    const [target] = await models.targetsFor(agent);
    candidates.push({
      label: `${typeof model === 'string' ? target?.label : 'own model'} (${name})`,
      agent,
      model,
      provider,
      knobs: knobsOf(agent),
    });
  }
  const agent = candidates[0]?.agent;
  if (!fallback || !agent) return candidates;
  const { stallAfter, giveUpAfter } = provider;
  const spare = { ...(fallback.baseUrl ? { stallAfter, giveUpAfter } : provider), ...fallback };
  const { model } = fallback;
  return [...candidates, { label: `${model} (fallback)`, agent, model, provider: spare, knobs: FALLBACK_KNOBS }];
}

function shopFor({ agent, model, provider }: Candidate, { runner }: Settings): Promise<CompiledConfig> {
  // The builder's `toolChoice` may name a tool that is not here.
  const free = { toolChoice: undefined };
  const own = hasOwnModelSettings(agent) && { modelSettings: { ...agent.modelSettings, ...free } };
  const settings = parseSettings(probeShop({ model, ...own }));
  return compileConfig({ ...settings, provider, runner: { modelSettings: { ...runner.modelSettings, ...free } } });
}

type Verdict = Pick<ProbeResult, 'problem' | 'advice'>;

function verdictOn(lines: Line[], trial: Trial, knobs: Knobs): Verdict {
  const failure = lines.find((line) => line.type === 'failure');
  if (failure?.code === 'model_error') return { problem: failure.message, advice: adviceFor(failure.message, knobs) };
  if (!failure && isPassed(trial, lines)) return {};
  const problem = failure?.message ?? `The model was asked to call ${trial.tool} and then answer, and it did not.`;
  return { problem, advice: toolSupportAdvice(knobs) };
}

async function attemptTrial(shop: CompiledConfig, trial: Trial, { label, knobs }: Candidate): Promise<ProbeResult> {
  const signal = AbortSignal.timeout(TRIAL_SECONDS * 1000);
  const meter = new Meter({ signal });
  const script = { ...trial.script, history: [], resultOf: () => ({ outcome: 'ok', output: 'Done.' }) as const };
  const verdict = await dryRun(shop, script, {}, meter).then(
    ({ lines }) => verdictOn(lines, trial, knobs),
    (error: unknown): Verdict => {
      if (!signal.aborted) throw error;
      const advice = `Check ${knobs.baseUrl} and the account's rate limit, or set ${knobs.model} to a faster model.`;
      return { problem: `It had not ended after ${TRIAL_SECONDS} seconds.`, advice };
    },
  );
  return { model: label, trial: trial.name, tokens: meter.usage.tokens, ...verdict };
}

/** Tries each of a config's models on the real loop and gate, up to its first failure. No tool of the builder's runs. */
export async function* probeModels(compiled: CompiledConfig): AsyncGenerator<ProbeResult> {
  for (const candidate of await candidatesIn(compiled)) {
    const shop = await shopFor(candidate, compiled.settings);
    for (const trial of TRIALS) {
      const result = await attemptTrial(shop, trial, candidate);
      yield result;
      if (result.problem) break;
    }
  }
}
