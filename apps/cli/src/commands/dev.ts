import { once } from 'node:events';
import { basename, dirname, relative, resolve } from 'node:path';
import { watch } from 'chokidar';
import { findConfig } from '@app/config';
import { Reloader } from '../dev/reloader.js';
import { ENV_FILE } from '../env-file.js';
import type { DataOptions } from '../options.js';
import { printLine, printNote } from '../print.js';

interface DevOptions extends DataOptions {
  config?: string;
  port: number;
  host: string;
  watch: string[];
}

/** An editor saves in several writes, and a checkout changes many files. */
const SETTLE_MS = 100;
const SOURCE = /\.([cm]?[jt]sx?|json)$/;
const NEARBY_DEPTH = 6;

export async function dev({ config: given, port, host, dataDir, watch: others }: DevOptions): Promise<void> {
  const config = findConfig(given);
  const known = new Set([config, resolve(ENV_FILE)]);
  const always = others.map((path) => resolve(path));
  const root = dirname(config);
  const isSkipped = (path: string): boolean =>
    path !== root && !known.has(path) && /^(\.|node_modules$)/.test(basename(path));
  // The config's folder too: a file that fails to load, or is not there yet, is not among those that were imported.
  const nearby = watch(root, { ignoreInitial: true, ignored: isSkipped, depth: NEARBY_DEPTH });
  const named = watch([...known, ...always], { ignoreInitial: true });
  const reloader = new Reloader({ config, host, dataDir }, port, (files) => {
    named.add(files.filter((file) => !known.has(file)));
    for (const file of files) known.add(file);
  });

  let timer: NodeJS.Timeout | undefined;
  const onEdit = (_event: string, path: string): void => {
    clearTimeout(timer);
    timer = setTimeout(() => {
      printLine(`${relative('.', path)} has changed.`);
      reloader.reload();
    }, SETTLE_MS);
  };
  named.on('all', onEdit);
  nearby.on('all', (event, path) => {
    if (known.has(path) || (reloader.isBroken && SOURCE.test(path))) onEdit(event, path);
  });
  for (const watcher of [named, nearby])
    watcher.on('error', (error) => printNote(`Some files are not watched: ${String(error)}`));
  reloader.reload();

  await Promise.race([once(process, 'SIGINT'), once(process, 'SIGTERM')]);
  // Under `npx`, one Ctrl-C arrives twice.
  process.on('SIGINT', () => undefined);
  clearTimeout(timer);
  await Promise.all([named.close(), nearby.close(), reloader.end()]);
}
