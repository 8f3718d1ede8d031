import { ConfigError, createJudge, messageOf, type Settings } from '@app/config';
import type { CompiledConfig } from '@app/engine';
import type { Case, Line, TrialProblem } from '@app/protocol';
import { consult } from '../dry-runs/dry-run.js';
import type { Meter } from '../dry-runs/meter.js';

/** The name under which a case's own rubric is reported. */
export const OWN_RUBRIC = 'rubric';

export class NoVerdict extends Error {
  override readonly name = 'NoVerdict';
}

export function rubricsOf({ evals }: Settings, { expect }: Case): [name: string, rubric: string][] {
  const named = (expect?.judges ?? []).map((name): [string, string] => {
    const rubric = evals.judges.get(name);
    if (!rubric) throw new ConfigError(`The config has no judge "${name}". Add it to evals.judges.`);
    return [name, rubric];
  });
  return expect?.rubric ? [...named, [OWN_RUBRIC, expect.rubric]] : named;
}

/** A judge is to rate what the agents did, whether or not their tools were real. */
const asIfLive = (line: Line): Line => (line.type === 'call' ? { ...line, replayed: undefined } : line);

export function askJudge(
  compiled: CompiledConfig,
  rubric: string,
  earlier: Line[],
  conduct: Line[],
  meter: Meter,
): Promise<{ pass: boolean; reason: string }> {
  const criteria = `"conduct" is what an assistant said and which tools it called, after "earlier". It passes only if: ${rubric}`;
  const judge = createJudge('Judge', criteria, compiled.settings.evals.judgeModel);
  return consult(compiled, meter, () => judge({ earlier, conduct: conduct.map(asIfLive) }));
}

/** Rejects with `NoVerdict` if a judge gives none, unless another has failed the trial by then. */
export async function judgeTrial(
  compiled: CompiledConfig | undefined,
  one: Case,
  lines: Line[],
  meter: Meter,
): Promise<TrialProblem[]> {
  if (!one.expect?.rubric && !one.expect?.judges?.length) return [];
  if (!compiled) throw new ConfigError(`The case ${one.id} has a rubric, which needs a model. Pass --config.`);
  const problems: TrialProblem[] = [];
  for (const [name, rubric] of rubricsOf(compiled.settings, one)) {
    try {
      const { pass, reason } = await askJudge(compiled, rubric, one.history ?? [], lines, meter);
      if (!pass) problems.push({ check: name, detail: reason });
    } catch (error) {
      meter.check();
      if (problems.length > 0) break;
      throw new NoVerdict(`The judge gave no verdict: ${messageOf(error)}`, { cause: error });
    }
  }
  return problems;
}
