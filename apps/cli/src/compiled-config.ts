import { importConfig, type Settings } from '@app/config';
import { compileConfig, type CompiledConfig, settingsOf, stopSdkTracing } from '@app/engine';

/** Loads a config, unless an app has built it, and its agents for the length of `use`. */
export async function withCompiledConfig<Result>(
  config: string | Settings | undefined,
  use: (compiled: CompiledConfig) => Promise<Result>,
): Promise<Result> {
  stopSdkTracing();
  const compiled = await compileConfig(typeof config === 'object' ? config : settingsOf(await importConfig(config)));
  try {
    return await use(compiled);
  } finally {
    await compiled.close();
  }
}
