import { parseSettings } from '../../dist/libs/config/src/index.js';
import { liveRuntime } from '../../dist/apps/server/src/index.js';
import { AnswerDrafts, CAPABILITIES, compileConfig, SessionService, Worker } from '../../dist/libs/engine/src/index.js';
import { Store } from '../../dist/libs/store/src/index.js';
import type { Lab } from '../lab.js';
import { repeat, rounded } from '../measure.js';
import { simulation, Task } from './reliability.config.js';

const TASKS = 1000;
const user = { id: 'clerk', issuer: 'bench', name: 'clerk', roles: [], claims: {} };
const log = { info: console.log, warn: console.warn, error: console.error };

async function simulate(lab: Lab, hasChecks: boolean): Promise<Task[]> {
  const tasks = new Map<string, Task>();
  const store = await Store.open({ url: await lab.newDatabase() }, console.error);
  const runtime = await liveRuntime(await compileConfig(parseSettings(simulation(tasks, hasChecks))), store, log);
  const sessions = new SessionService(runtime, new AnswerDrafts(runtime));
  const waiting = new Map<string, () => void>();
  runtime.signals.on('change', ({ sessionId, local }) => {
    if (local?.events.some(({ type }) => type === 'run.completed' || type === 'run.failed')) waiting.get(sessionId)?.();
  });
  const worker = new Worker(runtime, CAPABILITIES);
  await repeat(TASKS, 20, async (seed) => {
    const { id } = await sessions.create(user, {});
    tasks.set(id, new Task(seed));
    await Promise.all([
      new Promise<void>((resolve) => waiting.set(id, resolve)),
      sessions.send(user, id, { text: 'Post them.' }),
    ]);
  });
  await worker.stop();
  await store.close();
  return [...tasks.values()];
}

/** Twenty-step tasks through the real engine. A task succeeds if the books end up right, whatever the model says. */
export async function reliability(lab: Lab): Promise<void> {
  const results: Record<string, Record<string, number>> = {};
  for (const [column, hasChecks] of [
    ['checks off', false],
    ['checks on', true],
  ] as const) {
    const tasks = await simulate(lab, hasChecks);
    (results['tasks done right, %'] ??= {})[column] = rounded(
      (tasks.filter(({ isDone }) => isDone).length / TASKS) * 100,
    );
    for (const kind of tasks.flatMap(({ mistakes }) => mistakes))
      (results[kind] ??= {})[column] = (results[kind]?.[column] ?? 0) + 1;
  }
  console.table(results);
}
