import { createRequire, register } from 'node:module';
import { sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import { MessageChannel } from 'node:worker_threads';

const OWN_BUILD = fileURLToPath(new URL('../../../../', import.meta.url));

const isBuilders = (path: string): boolean => !path.includes(`${sep}node_modules${sep}`) && !path.startsWith(OWN_BUILD);

/** Gives a function that lists the builder's files which have been imported since it was last called. */
export function followImports(): () => string[] {
  const modules: string[] = [];
  const { port1, port2 } = new MessageChannel();
  port1.on('message', (url: string) => modules.push(fileURLToPath(url))).unref();
  register('./import-hook.js', import.meta.url, { data: port2, transferList: [port2] });
  // TypeScript is loaded by jiti, which keeps it where `require` does.
  const { cache } = createRequire(import.meta.url);
  const told = new Set<string>();
  return () => {
    const fresh = [...new Set([...modules.splice(0), ...Object.keys(cache)])].filter(
      (path) => !told.has(path) && isBuilders(path),
    );
    for (const path of fresh) told.add(path);
    return fresh;
  };
}
