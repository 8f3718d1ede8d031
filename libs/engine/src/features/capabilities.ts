import { parseSettings, type Settings } from '@app/config';
import { checkedGraph, type CompiledConfig, compileWith } from '../agents/compiled-config.js';
import type { BuiltInsOf } from '../agents/graph.js';
import { lessons } from './lessons/lessons.js';
import { memory } from './memory/memory.js';
import { plans } from './plans/plans.js';

/** In the order in which a model is shown their tools and notes. */
export const CAPABILITIES = [memory, plans, lessons];

const builtInsOf: BuiltInsOf = (agent, settings) =>
  CAPABILITIES.flatMap((one) => one.toolsFor?.(agent, settings) ?? []);

/** Where a builder's config has the wrong shape, the `ConfigError` also lists the mistakes in its names and conditions. */
export function settingsOf(config: unknown): Settings {
  return parseSettings(config, (rest) => checkedGraph(builtInsOf, rest));
}

/** Rejects with a `ConfigError` that lists the mistakes. */
export function compileConfig(settings: Settings): Promise<CompiledConfig> {
  return compileWith(builtInsOf, settings);
}
