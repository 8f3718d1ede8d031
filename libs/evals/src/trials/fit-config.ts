import type { Model } from '@openai/agents';
import { ConfigError } from '@app/config';
import { type CompiledConfig, unpricedModelOf } from '@app/engine';
import { type CallPattern, type Case, isObject } from '@app/protocol';
import type { LoadedCase } from '../cases/files.js';

function unknownArguments({ graph }: CompiledConfig, { tool, arguments: args = {} }: CallPattern): string[] {
  const schemas = graph.callables.filter(({ name }) => name === tool).map(({ schema }) => schema);
  const isTaken = (key: string): boolean =>
    schemas.some(
      ({ properties, additionalProperties }) =>
        additionalProperties !== false || (isObject(properties) && Object.hasOwn(properties, key)),
    );
  return Object.keys(args)
    .filter((key) => !isTaken(key))
    .map((key) => `argument "${key}" of ${tool}`);
}

/** The first thing that a case names and the config lacks. */
export function unknownIn(compiled: CompiledConfig, { agent, standIns = [], expect = {} }: Case): string | undefined {
  const { graph, settings } = compiled;
  const { calls = [], notCalls = [], onlyExpected = [], judges = [] } = expect;
  const patterns = [...calls, ...notCalls, ...standIns];
  const tools = [...patterns.map(({ tool }) => tool), ...onlyExpected];
  return [
    ...tools.filter((tool) => !graph.callables.some(({ name }) => name === tool)).map((name) => `tool "${name}"`),
    ...patterns.flatMap((pattern) => unknownArguments(compiled, pattern)),
    ...[agent, expect.agent].filter((name) => name && !graph.agents.has(name)).map((name) => `agent "${name}"`),
    ...judges.filter((name) => !settings.evals.judges.has(name)).map((name) => `judge "${name}"`),
  ][0];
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
    const unknown = unknownIn(compiled, one);
    if (unknown) throw new ConfigError(`${place}: the config has no ${unknown}. Fix the name.`);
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
