import { ConfigError, loadSettings, type Settings } from '@app/config';
import type { Log } from '@app/engine';
import { createLog, type NodeRole, type RunningServer, startServer } from '@app/server';
import { databaseOf, type DataOptions, environment, nodeOptions } from '../options.js';

interface ServeOptions extends DataOptions {
  config?: string;
  port: number;
  host: string;
  role: NodeRole;
}

const LINK_LIFETIME_MS = 7 * 86_400_000;
/** Under the 30 seconds that Kubernetes allows by default. */
const STOP_GRACE_MS = 25_000;
const LOOPBACK = /^(localhost|127\.\d+\.\d+\.\d+|::1)$/;

/** Links that sign in, for trying things out: a customer, and as many reviewers as the largest quorum needs. */
async function trialLinks({ url, tokens }: RunningServer, { policy }: Settings): Promise<string[][]> {
  const named = policy.flatMap(({ roles = [], escalate }) => [...roles, ...(escalate?.roles ?? [])]);
  const roles = [...new Set(['reviewer', 'operator', ...named])];
  const links = [
    ['Chat', `${url}/#token=${await tokens.sign({ id: 'customer', name: 'Customer' }, LINK_LIFETIME_MS)}`],
  ];
  for (let number = 1; number <= Math.max(1, ...policy.map(({ approvals = 1 }) => approvals)); number += 1) {
    const token = await tokens.sign({ id: `reviewer-${number}`, name: `Reviewer ${number}`, roles }, LINK_LIFETIME_MS);
    links.push([number === 1 ? 'Console' : `Reviewer ${number}`, `${url}/console#token=${token}`]);
  }
  return links;
}

async function greet(server: RunningServer, settings: Settings, { host, role }: ServeOptions): Promise<void> {
  if (role === 'worker') return console.log(`Countersign is working. Health checks are at ${server.url}/readyz`);
  // A deployment with a secret of its own, or one that others can reach, keeps tokens out of its logs.
  const isTrial = !environment('COUNTERSIGN_SECRET') && LOOPBACK.test(host);
  const links = isTrial
    ? await trialLinks(server, settings)
    : [
        ['Chat', `${server.url}/`],
        ['Console', `${server.url}/console`],
      ];
  if (server.setupUrl) links.push(['First admin', server.setupUrl]);
  const lines = links.map(([label = '', link]) => `  ${label.padEnd(11)} ${link}`);
  const closing = isTrial ? [] : ['', 'Sign in with an account, or with a token from `countersign token`.'];
  console.log([`Countersign is ready at ${server.url}`, '', ...lines, ...closing, ''].join('\n'));
}

/** Takes the signals from the SDK, whose own listeners would end the process at once. */
function untilSignalled(log: Log): Promise<void> {
  return new Promise((resolve) => {
    let isStopping = false;
    const giveUp = (): void => {
      log.warn({}, 'Stopping with steps unfinished. They go on as after a crash.');
      process.exit(1);
    };
    for (const signal of ['SIGTERM', 'SIGINT'] as const) {
      process.on(signal, () => {
        // Ctrl-C under `npm start` arrives more than once, so a repeat counts only after a moment.
        if (isStopping) return giveUp();
        setTimeout(() => (isStopping = true), 1000);
        setTimeout(giveUp, STOP_GRACE_MS);
        resolve();
      });
    }
  });
}

export async function serve(options: ServeOptions): Promise<void> {
  const { host, port, role } = options;
  const database = databaseOf(options);
  if (role !== 'both' && 'directory' in database)
    throw new ConfigError(`--role ${role} needs a Postgres server. Set DATABASE_URL.`);
  const log = createLog();
  // A promise that a builder's tool has left behind must not take every other session down with it.
  process.on('unhandledRejection', (error) =>
    log.error({ err: error }, 'A promise was rejected and nothing handled it.'),
  );
  const settings = await loadSettings(options.config);
  const server = await startServer({ ...nodeOptions({ database, host, port, role }), settings, log });
  const signalled = untilSignalled(log);
  await greet(server, settings, options);
  await signalled;
  await server.stop();
}
