// Serves the example desk. The server runs in this process, so signals need no forwarding.
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { parseArgs } from 'node:util';
import { ensureInstalled } from './lib/install.mjs';
import { ensureBuilt, PARTS } from './lib/parts.mjs';
import { ROOT } from './lib/run.mjs';

ensureInstalled();
ensureBuilt();

const extra = process.argv.slice(2);
const { values } = parseArgs({ args: extra, options: { 'data-dir': { type: 'string' } }, strict: false });
// The shop's data moves with the platform's, so that another --data-dir is a fresh start for both.
if (typeof values['data-dir'] === 'string') process.env.SHOP_DIR ||= join(values['data-dir'], 'shop');

const command = join(ROOT, PARTS.server.entry);
// A --config among the extra arguments comes later, and wins.
process.argv = [
  process.execPath,
  command,
  'serve',
  '--config',
  join(ROOT, 'examples/desk/countersign.config.ts'),
  ...extra,
];
await import(pathToFileURL(command).href);
