// Serves the example desk. The server runs in this process, so signals need no forwarding.
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { parseArgs } from 'node:util';
import { ensureInstalled } from './lib/install.mjs';
import { ensureBuilt, PARTS } from './lib/parts.mjs';
import { ROOT } from './lib/run.mjs';

/**
 * The `start` script is `node scripts/start.mjs --if-windows ; exec node scripts/start.mjs`. Without `exec`, sh stays
 * between npm and the server and passes no signal on; but cmd.exe has no `exec`. So sh, which splits the line at the
 * semicolon, runs a first command that does nothing. cmd.exe does not split it, and gives that command the whole line.
 */
function ownArguments() {
  const given = process.argv.slice(2);
  if (given[0] !== '--if-windows') return given;
  if (given.length === 1) process.exit(0);
  return given.slice(given.indexOf('scripts/start.mjs') + 1);
}

const extra = ownArguments();
ensureInstalled();
ensureBuilt();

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
