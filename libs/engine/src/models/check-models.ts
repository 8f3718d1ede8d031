import type { Agent } from '@openai/agents';
import { ConfigError, workflowOf } from '@app/config';
import type { CompiledConfig } from '../agents/compiled-config.js';
import { Models } from './models.js';

/** The first model in use that has no price. Rejects with a `ConfigError` if one has no key. */
export async function unpricedModelOf(
  { settings, graph }: CompiledConfig,
  others: Pick<Agent, 'name' | 'model'>[] = [],
): Promise<string | undefined> {
  const models = new Models(settings);
  const model = settings.memory.working?.model;
  const agents = [...graph.agents.values()].filter((agent) => !workflowOf(agent));
  const users = [...agents, ...(model ? [{ name: 'Summary', model }] : []), ...others];
  const targets = await Promise.all(users.map((user) => models.targetsFor(user)));
  return targets.flat().find(({ label }) => !settings.prices.has(label))?.label;
}

/** Rejects with a `ConfigError` if an agent's model has no key, or has no price although a limit is on cost. */
export async function checkModels(compiled: CompiledConfig): Promise<void> {
  const { maxCost, costPerDay } = compiled.settings.limits;
  const { advisor } = compiled.settings;
  const unpriced = await unpricedModelOf(compiled, advisor ? [{ name: 'Advisor', model: advisor.model ?? '' }] : []);
  if (unpriced && (maxCost ?? costPerDay) !== undefined)
    throw new ConfigError(`A limit on cost needs the price of "${unpriced}". Add it to \`prices\`.`);
}
