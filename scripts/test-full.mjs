// Every test, with those that take too long for CI.
import { ensureInstalled } from './lib/install.mjs';
import { ensureBuilt } from './lib/parts.mjs';
import { binOf, run } from './lib/run.mjs';

/** The other suites do not depend on the database, or choose their own. */
const ON_EITHER_DATABASE = ['libs/', 'apps/', 'e2e/engine/', 'e2e/api/', 'e2e/evals/', 'examples/desk/'];

const test = (doing, args, env) => run(doing, process.execPath, [binOf('vitest', 'vitest'), 'run', ...args], env);

ensureInstalled();
ensureBuilt();
test('Testing', []);
test('Testing on the embedded database', ON_EITHER_DATABASE, { TEST_DATABASE: 'embedded' });
test('Testing the package', ['--config', 'e2e/package/vitest.config.ts']);
