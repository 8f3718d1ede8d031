import { createRequire } from 'node:module';
import type * as Checks from './checks.js';

/** The checks, and the options to give them. They must share the app's build of the SDK, which has one for each module system. */
export async function loadChecks<Options extends { module?: string }>(
  options: Options,
): Promise<[typeof Checks, Options]> {
  if (options.module === undefined) return [await import('./checks.js'), options];
  const { settings, database, secret, isCommonJs } = await (await import('./nest-app.js')).mountIn(options.module);
  const checks = isCommonJs ? createRequire(import.meta.url)('../../../cjs/checks.cjs') : await import('./checks.js');
  const dataDir = 'directory' in database ? database.directory : undefined;
  return [checks, { ...options, config: settings, database, dataDir, secret }];
}
