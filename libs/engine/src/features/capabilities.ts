import type { Settings } from '@app/config';
import { type CompiledConfig, compileWith } from '../agents/compiled-config.js';
import { lessons } from './lessons/lessons.js';
import { memory } from './memory/memory.js';
import { plans } from './plans/plans.js';

/** In the order in which a model is shown their tools and notes. */
export const CAPABILITIES = [memory, plans, lessons];

/** Rejects with a `ConfigError` that names the first mistake. */
export function compileConfig(settings: Settings): Promise<CompiledConfig> {
  return compileWith((agent) => CAPABILITIES.flatMap((one) => one.toolsFor?.(agent, settings) ?? []), settings);
}
