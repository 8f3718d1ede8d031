import type { Model } from '@openai/agents';
import { ConfigError } from '@app/config';
import { type CompiledConfig, unpricedModelOf } from '@app/engine';
import type { Case } from '@app/protocol';
import type { LoadedCase } from '../cases/files.js';
import { type Fault, faultInChecks, patternsIn, refuse } from './faults.js';
import { fits } from './matching.js';
import { argumentFaults } from './possible-arguments.js';

const lacks = (path: Fault['path'], what: string): Fault => ({
  path,
  message: `the config has no ${what}. Fix the name.`,
});

function unknownNames({ graph, settings }: CompiledConfig, one: Case): Fault[] {
  const { onlyExpected = [], judges = [], agent: lastAgent } = one.expect ?? {};
  const tools = [
    ...patternsIn(one),
    ...onlyExpected.map((tool, index) => ({ tool, path: ['expect', 'onlyExpected', index] })),
  ];
  const agents = [
    { name: one.agent, path: ['agent'] },
    { name: lastAgent, path: ['expect', 'agent'] },
  ];
  return [
    ...tools
      .filter(({ tool }) => !graph.callables.some(({ name }) => name === tool))
      .map(({ tool, path }) => lacks(path, `tool "${tool}"`)),
    ...agents
      .filter(({ name }) => name && !graph.agents.has(name))
      .map(({ name, path }) => lacks(path, `agent "${name}"`)),
    ...judges
      .filter((name) => !settings.evals.judges.has(name))
      .map((name) => lacks(['expect', 'judges'], `judge "${name}"`)),
    ...(one.entry && !settings.entries.has(one.entry) ? [lacks(['entry'], `entry "${one.entry}"`)] : []),
  ];
}

function impossibleArguments({ graph }: CompiledConfig, one: Case): Fault[] {
  const recorded = (one.recordings ?? []).flatMap(({ lines }) => lines).filter((line) => line.type === 'call');
  return patternsIn(one).flatMap((pattern) => {
    const schemas = graph.callables.filter(({ name }) => name === pattern.tool).map(({ schema }) => schema);
    // A schema may transform what it takes, so a call that was recorded shows better than it does what can occur.
    const hasOccurred = recorded.some(
      (call) => fits(call, pattern) || (call.editedTo && fits({ ...call, arguments: call.editedTo }, pattern)),
    );
    const onlyNamesMatter = hasOccurred || pattern.path[0] === 'standIns';
    return argumentFaults(pattern, schemas).filter(({ isUnknown }) => isUnknown || !onlyNamesMatter);
  });
}

/** The first thing in a case that the config lacks, or that could not work as a check. */
export function faultIn(compiled: CompiledConfig, one: Case): Fault | undefined {
  return faultInChecks(one) ?? unknownNames(compiled, one)[0] ?? impossibleArguments(compiled, one)[0];
}

/** A misspelt name in `notCalls`, or a limit on a cost that nothing counts, would be a check that cannot fail. */
export async function checkAgainstConfig(
  compiled: CompiledConfig,
  cases: LoadedCase[],
  model?: string | Model,
): Promise<void> {
  compiled.graph.mcp.requireListings();
  const unpriced = cases.some(({ expect }) => expect?.maxCost !== undefined)
    ? await unpricedModelOf(compiled, model ? [{ name: 'The eval', model }] : [])
    : undefined;
  for (const one of cases) {
    const { id, place = `The case ${id}`, expect } = one;
    refuse(one, faultIn(compiled, one));
    const inner = one.standIns?.find(({ tool }) =>
      compiled.graph.callables.some((callable) => callable.name === tool && 'inner' in callable && callable.inner),
    );
    if (inner)
      throw new ConfigError(
        `${place}: ${inner.tool} is an agent, which runs in a trial. Give stand-ins for its tools instead.`,
      );
    if (unpriced && expect?.maxCost !== undefined)
      throw new ConfigError(`${place}: maxCost needs the price of "${unpriced}". Add it to \`prices\`.`);
  }
}
