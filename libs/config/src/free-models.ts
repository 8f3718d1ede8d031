import type { Settings } from './settings.js';

/** The models whose price is set, and is nothing. Any other model that costs nothing had no price. */
export function freeModelsIn({ prices }: Settings): string[] {
  return [...prices].filter(([, { input, output }]) => input === 0 && output === 0).map(([model]) => model);
}
