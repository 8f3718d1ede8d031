import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Type } from '@nestjs/common';
import { ModulesContainer, NestFactory } from '@nestjs/core';
import { messageOf } from '@app/config';
import { MOUNT, type Mount } from '@app/server';
import { Mistake } from './mistake.js';

async function rootModuleIn(file: string): Promise<Type> {
  const path = resolve(file);
  if (!existsSync(path) || !/\.[cm]?js$/.test(path))
    throw new Mistake(
      `There is no built module at ${path}. Build the app, and pass a file such as dist/app.module.js.`,
    );
  const exported: Record<string, unknown> = await import(pathToFileURL(path).href);
  const modules = Object.values(exported).filter(
    (one) => typeof one === 'function' && Reflect.hasMetadata('imports', one),
  );
  const root = exported.AppModule ?? (modules.length === 1 ? modules[0] : undefined);
  if (!root) throw new Mistake(`${path} must export one Nest module, or one named AppModule.`);
  return root as Type;
}

/** Builds the app's providers, and runs none of its lifecycle hooks. */
export async function mountIn(file: string): Promise<Mount> {
  // A provider's factory does run, and TypeORM's may migrate. This lets the app tell that it should not.
  process.env.COUNTERSIGN_CHECKING = '1';
  const root = await rootModuleIn(file);
  const app = await NestFactory.create(root, { logger: false, abortOnError: false }).catch((error: unknown) => {
    throw new Mistake(`Nest could not build ${root.name}: ${messageOf(error).replace(/\s*\n\s*/g, ' ')}`, {
      cause: error,
    });
  });
  const modules = [...app.get(ModulesContainer).values()];
  const mount = modules.map(({ providers }) => providers.get(MOUNT)?.instance).find(Boolean);
  if (!mount) throw new Mistake(`${root.name} does not import CountersignModule.`);
  return mount as Mount;
}
