// The process in which `countersign dev` loads, and then serves, one version of the config.
import { importConfig, type Settings } from '@app/config';
import { checkModels, settingsOf, traced } from '@app/engine';
import { type RunningServer, startServer } from '@app/server';
import { withCompiledConfig } from '../compiled-config.js';
import { loadEnvFile } from '../env-file.js';
import { greet } from '../greeting.js';
import { isMistake, printMistake } from '../mistake.js';
import { databaseOf, nodeOptions } from '../options.js';
import { containStrayErrors, Shutdown } from '../process-events.js';
import { followImports } from './imports.js';
import { type Order, orderSchema, type Report, versionOptionsSchema } from './messages.js';
import { narrate, plainLog as log } from './narration.js';

const SHUTDOWN_MS = 25_000;
/** A tool may import a file only when it first runs. */
const LATE_IMPORTS_MS = 1000;

const options = versionOptionsSchema.parse(JSON.parse(process.argv[2] ?? ''));
const newImports = followImports();
const shutdown = new Shutdown(log, SHUTDOWN_MS);
let settings: Settings | undefined;
let server: RunningServer | undefined;

function report(message: Report): void {
  if (process.connected) process.send?.(message);
}

function reportImports(): void {
  const files = newImports();
  if (files.length > 0) report({ type: 'imported', files });
}

async function load(): Promise<Settings> {
  await loadEnvFile();
  const loaded = settingsOf(await traced('The config', () => importConfig(options.config)));
  await withCompiledConfig(loaded, checkModels);
  return loaded;
}

async function start(port: number, isFirst: boolean): Promise<RunningServer> {
  settings ??= await load();
  const { host } = options;
  const running = await startServer({
    ...nodeOptions({ database: databaseOf(options), role: 'both' }),
    host,
    port,
    settings,
    log,
  });
  running.runtime.signals.on('change', ({ local }) => local?.events.forEach((event) => narrate(event, running.url)));
  if (isFirst) await greet(running, settings, { host, role: 'both' });
  return running;
}

async function obey(order: Order): Promise<void> {
  if (order.type === 'load') settings = await load();
  else if (order.type === 'start') server = await start(order.port, order.isFirst);
  else await server?.stop();
}

containStrayErrors(log, shutdown);
setInterval(reportImports, LATE_IMPORTS_MS);
process.on('message', (message) => {
  void obey(orderSchema.parse(message))
    .finally(reportImports)
    .then(
      () => report({ type: 'done', port: server && Number(new URL(server.url).port) }),
      (error: unknown) => {
        if (isMistake(error)) printMistake(error);
        else console.error(error);
        report({ type: 'failed' });
      },
    );
});
// Ctrl-C reaches every process of the terminal, and the SDK's own listeners would end this one at once.
for (const event of ['SIGINT', 'SIGTERM', 'disconnect']) process.on(event, () => shutdown.begin());
await shutdown.begun;
await server?.stop();
process.exit();
