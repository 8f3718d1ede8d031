import { ConfigError, createJudge, messageOf, type Settings } from '@app/config';
import type { CompiledConfig } from '@app/engine';
import type { Case, Line, TrialProblem } from '@app/protocol';
import { consult } from '../dry-runs/dry-run.js';
import type { Meter } from '../dry-runs/meter.js';

/** The name under which a case's own rubric is reported. */
export const OWN_RUBRIC = 'rubric';

export const NO_VERDICT = 'The judge gave no verdict';

export function rubricsOf({ evals }: Settings, { expect }: Case): [name: string, rubric: string][] {
  const named = (expect?.judges ?? []).map((name): [string, string] => {
    const rubric = evals.judges.get(name);
    if (!rubric) throw new ConfigError(`The config has no judge "${name}". Add it to evals.judges.`);
    return [name, rubric];
  });
  return expect?.rubric ? [...named, [OWN_RUBRIC, expect.rubric]] : named;
}

export function askJudge(
  compiled: CompiledConfig,
  rubric: string,
  earlier: Line[],
  conduct: Line[],
  meter: Meter,
): Promise<{ pass: boolean; reason: string }> {
  const criteria = `"conduct" is what an assistant said and which tools it called, after "earlier". It passes only if: ${rubric}`;
  const judge = createJudge('Judge', criteria, compiled.settings.evals.judgeModel);
  return consult(compiled, meter, () => judge({ earlier, conduct }));
}

/** A judge that gives no verdict fails the trial. */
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
    const { pass, reason } = await askJudge(compiled, rubric, one.history ?? [], lines, meter).catch(
      (error: unknown) => {
        meter.check();
        return { pass: false, reason: `${NO_VERDICT}: ${messageOf(error)}` };
      },
    );
    if (!pass) problems.push({ check: name, detail: reason });
  }
  return problems;
}
