import type { FactoryProvider, ModuleMetadata } from '@nestjs/common';
import { z } from 'zod';
import { type Config, ConfigError } from '@app/config';
import { settingsOf } from '@app/engine';
import { isObject } from '@app/protocol';
import type { NodeOptions } from '../node.js';
import { check, nodeChoicesSchema, nodeOptionsFrom, optionalText } from '../program-options.js';
import type { CreateServerOptions } from '../standalone/types.js';

interface MountOptions extends Omit<CreateServerOptions, 'host' | 'port' | 'role'> {
  /** With `api`, other nodes do the agents' work. Default: `both`. */
  role?: 'api' | 'both';
  /** For nodes to hear from each other. `REDIS_URL` is not read, since it may be meant for the app itself. */
  redisUrl?: string;
  /** Everything of ours is served under it, and nothing of the app's. Default: `/assistant`. */
  path?: string;
}

/** A config, and beside its keys those of the module. */
export type CountersignOptions<Context = unknown> = Config<Context> & MountOptions;

export interface AsyncOptions<Context>
  extends MountOptions, Pick<ModuleMetadata, 'imports'>, Pick<FactoryProvider, 'inject'> {
  /** Gets what `inject` names. An option that it gives wins over the one beside it. */
  useFactory: FactoryProvider<CountersignOptions<Context>>['useFactory'];
}

const pathSchema = z
  .string()
  .regex(/^\/?[\w~-][\w.~-]*(\/[\w~-][\w.~-]*)*\/?$/, 'must be a path of its own, such as /assistant')
  .transform((path) => path.replace(/^\/?/, '/').replace(/\/$/, ''));

const mountSchema = nodeChoicesSchema.extend({
  redisUrl: optionalText,
  role: z.enum(['api', 'both']).default('both'),
  path: pathSchema.default('/assistant'),
});

/** Registered, so that the command finds it whichever of our builds the app has loaded. */
export const MOUNT = Symbol.for('countersign.mount');

export interface Mount extends Omit<NodeOptions, 'log'> {
  mountPath: string;
  isCommonJs: boolean;
}

/** Throws a `ConfigError` that names the first mistake. */
export function mountOf(beside: object, given: unknown): Mount {
  if (!isObject(given)) throw new ConfigError('CountersignModule needs a config. Return one from useFactory.');
  const isOption = ([key]: [string, unknown]): boolean => Object.hasOwn(mountSchema.shape, key);
  const [misplaced] = Object.entries(beside).find((entry) => !isOption(entry)) ?? [];
  if (misplaced)
    throw new ConfigError(
      `${misplaced} is no option of forRootAsync. A key of the config is for useFactory to return.`,
    );
  const options = Object.entries(given).filter((entry) => isOption(entry) && entry[1] !== undefined);
  const { path, redisUrl, ...choices } = check('the options of CountersignModule', mountSchema, {
    ...beside,
    ...Object.fromEntries(options),
  });
  const settings = settingsOf(Object.fromEntries(Object.entries(given).filter((entry) => !isOption(entry))));
  return {
    ...nodeOptionsFrom(choices),
    redisUrl,
    settings,
    mountPath: path,
    isCommonJs: import.meta.url.endsWith('.cjs'),
  };
}
