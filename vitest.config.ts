import { fileURLToPath } from 'node:url';
import { configDefaults, defineConfig } from 'vitest/config';
import tsconfig from './tsconfig.json' with { type: 'json' };

const alias = Object.entries(tsconfig.compilerOptions.paths).map(([name, [path = '']]) => ({
  find: new RegExp(`^${name}$`),
  replacement: fileURLToPath(new URL(path, import.meta.url)),
}));

export default defineConfig({
  resolve: { alias },
  test: {
    include: ['{apps,libs,examples,e2e}/**/*.test.{ts,tsx}'],
    // These install from the registry and take minutes: `npm run test:package`.
    // The other two are for `countersign test`, which the tests of `init` and of the tutorial run.
    exclude: [...configDefaults.exclude, 'e2e/package', 'examples/starter', 'examples/tutorial'],
    tags: [
      { name: 'long', description: 'Takes over half a minute, so only `npm run test:full` runs it.', timeout: 400_000 },
    ],
    globalSetup: 'e2e/support/global-setup.ts',
    // More than CI has cores, since many tests wait on a heartbeat or a deadline.
    maxWorkers: 3,
    // Loading the source anew for each file would take a third as long as the tests. So a test undoes what it sets.
    isolate: false,
    // V8 does this by itself in a process that has compiled many patterns, and a long match may then overflow its stack.
    execArgv: ['--no-regexp-optimization'],
    // These only bound a hang. No test measures speed.
    testTimeout: 120_000,
    hookTimeout: 120_000,
    expect: { poll: { timeout: 30_000, interval: 20 } },
  },
});
