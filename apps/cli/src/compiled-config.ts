import { loadSettings } from '@app/config';
import { type CompiledConfig, compileConfig } from '@app/engine';

/** Loads a config and its agents for the length of `use`. */
export async function withCompiledConfig<Result>(
  config: string | undefined,
  use: (compiled: CompiledConfig) => Promise<Result>,
): Promise<Result> {
  const compiled = await compileConfig(await loadSettings(config));
  try {
    return await use(compiled);
  } finally {
    await compiled.close();
  }
}
