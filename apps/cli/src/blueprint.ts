import { loadSettings } from '@app/config';
import { type Blueprint, drawBlueprint } from '@app/engine';

/** Loads a config and its agents for the length of `use`. */
export async function withBlueprint<Result>(
  config: string | undefined,
  use: (blueprint: Blueprint) => Promise<Result>,
): Promise<Result> {
  const blueprint = await drawBlueprint(await loadSettings(config));
  try {
    return await use(blueprint);
  } finally {
    await blueprint.close();
  }
}
