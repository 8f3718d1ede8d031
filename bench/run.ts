import { cpus, totalmem } from 'node:os';
import { query } from '../e2e/support/postgres.js';
import { type Lab, withLab } from './lab.js';
import peers from './package.json' with { type: 'json' };

const SUITES: Record<string, () => Promise<(lab: Lab) => Promise<void>>> = {
  throughput: async () => (await import('./suites/throughput.js')).throughput,
  storage: async () => (await import('./suites/storage.js')).storage,
  latency: async () => (await import('./suites/latency.js')).latency,
  scale: async () => (await import('./suites/scale.js')).scale,
  growth: async () => (await import('./suites/growth.js')).growth,
  sockets: async () => (await import('./suites/sockets.js')).sockets,
  crowd: async () => (await import('./suites/crowd.js')).crowd,
  nodes: async () => (await import('./suites/nodes.js')).nodes,
  'long-session': async () => (await import('./suites/long-session.js')).longSession,
  cache: async () => (await import('./suites/cache/cache.js')).cache,
  start: async () => (await import('./suites/start.js')).start,
  recall: async () => (await import('./suites/recall.js')).recall,
  reliability: async () => (await import('./suites/reliability.js')).reliability,
};

// It reads a file, and needs no database.
if (process.argv[2] === 'review') {
  if (!process.argv[3]) throw new Error('Name the recordings: npm run bench -- review FILE');
  await (await import('./suites/review.js')).review(process.argv[3]);
  process.exit(0);
}

const chosen = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(SUITES);
const unknown = chosen.find((name) => !Object.hasOwn(SUITES, name));
if (unknown) throw new Error(`There is no suite "${unknown}". Choose from ${Object.keys(SUITES).join(', ')}.`);

await withLab(async (lab) => {
  const [postgres] = await query<{ server_version: string }>(lab.postgres.url, 'SHOW server_version');
  console.log(`${cpus().length} x ${cpus()[0]?.model}, ${Math.round(totalmem() / 2 ** 30)} GB`);
  console.log(
    `Node ${process.version}, Postgres ${postgres?.server_version}, LangGraph ${peers.dependencies['@langchain/langgraph']}`,
  );
  for (const name of chosen) {
    console.log(`\n${name}`);
    try {
      await (
        await SUITES[name]?.()
      )?.(lab);
    } catch (error) {
      // Printed now: once Postgres stops, the contenders' broken connections would hide the cause.
      console.error(error);
      throw error;
    }
  }
});
