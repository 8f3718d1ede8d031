/** What builders import from `countersign`. Everything named here is a promise to them. */
import { createRequire } from 'node:module';
import { Agent } from '@openai/agents';
import type { Config } from '@app/config';
import type { CountersignServer, CreateServerOptions } from './standalone/types.js';

export * from '../../../libs/config/src/public.js';
export type { CountersignServer, CreateServerOptions };

/**
 * Starts Countersign in this process, and resolves once it is ready. If it rejects, nothing is left running.
 * It listens for no signal and never ends the process: call `stop` when your program shuts down.
 */
export async function createServer<Context>(
  config: Config<Context>,
  options: CreateServerOptions = {},
): Promise<CountersignServer> {
  // A CommonJS program may have its agents from the SDK's ES modules, and those need ours.
  if (import.meta.url.endsWith('.cjs') && !(config?.agent instanceof Agent)) {
    const modules: { createServer: typeof createServer } = createRequire(import.meta.url)(
      '../apps/server/src/public.js',
    );
    return modules.createServer(config, options);
  }
  // Every config imports this module, and should not wait for the server's.
  const { startInProgram } = await import('./standalone/create-server.js');
  return startInProgram(config, options);
}
