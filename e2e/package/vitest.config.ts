import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['e2e/package/*.test.ts'],
    maxWorkers: 2,
    // Installing from git builds the project from nothing.
    testTimeout: 600_000,
    hookTimeout: 600_000,
    expect: { poll: { timeout: 30_000, interval: 20 } },
  },
});
