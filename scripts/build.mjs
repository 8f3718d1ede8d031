// Installs and builds what is missing or stale. Parts that are named (server, commonjs, web) are built regardless.
import { ensureInstalled } from './lib/install.mjs';
import { build, ensureBuilt, PARTS } from './lib/parts.mjs';

const named = process.argv.slice(2);
const unknown = named.find((name) => !Object.hasOwn(PARTS, name));
if (unknown) {
  console.error(`There is no part called ${unknown}. Use ${Object.keys(PARTS).join(' or ')}.`);
  process.exit(1);
}

ensureInstalled();
if (named.length === 0) ensureBuilt();
for (const name of named) build(name);
