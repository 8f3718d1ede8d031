import { ConfigError } from '@app/config';
import { type Blueprint, unpricedModelOf } from '@app/engine';
import type { LoadedCase } from '../cases/files.js';

/** A misspelt name in `notCalls`, or a limit on a cost that nothing counts, would be a check that cannot fail. */
export async function checkAgainstConfig(blueprint: Blueprint, cases: LoadedCase[]): Promise<void> {
  const { graph, settings } = blueprint;
  const tools = new Set(graph.callables.map(({ name }) => name));
  const unpriced = cases.some(({ expect }) => expect?.maxCost !== undefined)
    ? await unpricedModelOf(blueprint)
    : undefined;
  for (const { id, place = `The case ${id}`, agent, standIns = [], expect = {} } of cases) {
    const { calls = [], notCalls = [], onlyExpected = [], judges = [] } = expect;
    const named = [...[...calls, ...notCalls, ...standIns].map(({ tool }) => tool), ...onlyExpected];
    const [unknown] = [
      ...named.filter((name) => !tools.has(name)).map((name) => `tool "${name}"`),
      ...[agent, expect.agent].filter((name) => name && !graph.agents.has(name)).map((name) => `agent "${name}"`),
      ...judges.filter((name) => !settings.evals.judges.has(name)).map((name) => `judge "${name}"`),
    ];
    if (unknown) throw new ConfigError(`${place}: the config has no ${unknown}. Fix the name.`);
    if (unpriced && expect.maxCost !== undefined)
      throw new ConfigError(`${place}: maxCost needs the price of "${unpriced}". Add it to \`prices\`.`);
  }
}
