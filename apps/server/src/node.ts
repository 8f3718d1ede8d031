import type { Server as HttpServer } from 'node:http';
import { type Awaitable, ConfigError, type Settings } from '@app/config';
import { CAPABILITIES, checkModels, compileConfig, type Log, type Runtime, Worker } from '@app/engine';
import { EvalJobWorker } from '@app/evals';
import { AccountService, Tokens } from '@app/identity';
import { type DatabaseLocation, readSecret, Store } from '@app/store';
import { type FanOut, overPostgres, overRedis } from './cluster/fan-out.js';
import { Readiness } from './core.module.js';
import { createHttpApp, type HttpApp } from './http-app.js';
import { liveRuntime } from './runtime.js';
import { logEvents } from './telemetry/event-log.js';
import { wantsSpans } from './telemetry/wants-spans.js';

export type NodeRole = 'api' | 'worker' | 'both';

export interface NodeOptions {
  settings: Settings;
  database: DatabaseLocation;

  role: NodeRole;
  version: string;
  log: Log;
  /** Default: the one that is kept with the data. */
  secret?: string;
  /** For LISTEN, when the database's URL leads through a pooler. */
  listenUrl?: string;
  redisUrl?: string;
  /** The path in a builder's app. */
  mountPath?: string;
}

/** Lets requests reach a node, and tells `announce` its URL. What it returns is closed once the node's work has drained. */
export type Entrance = (
  http: HttpServer,
  announce: (url: string) => void,
) => Awaitable<{ close(): Promise<void> } | undefined>;

export interface RunningNode {
  runtime: Runtime;
  providers: HttpApp['providers'];
  tokens: Tokens;
  /** The path of a one-time link that makes the first admin, while there is none. */
  setupPath?: string;
  /** Takes jobs, if that is this node's role, and turns ready. */
  beginWork: () => void;
  /** Turns unready, finishes the steps in hand, and closes everything. */
  stop: () => Promise<void>;
}

const MIN_SECRET_LENGTH = 32;

/** Opens one node. If it rejects, nothing is left running. */
export async function startNode(options: NodeOptions, open: Entrance): Promise<RunningNode> {
  const { settings, database, role, version, log, redisUrl, mountPath = '' } = options;
  const report = (error: unknown, doing: string): void => log.error({ err: error }, `Failed while ${doing}.`);
  const opened: { close(): Promise<void> }[] = [];
  const keep = <Part extends (typeof opened)[number]>(part: Part): Part => {
    opened.unshift(part);
    return part;
  };
  const closeAll = async (): Promise<void> => {
    for (const part of opened) await part.close().catch((error: unknown) => report(error, 'stopping'));
  };
  let stopping: Promise<void> | undefined;
  const stop = (): Promise<void> => (stopping ??= closeAll());

  try {
    const compiled = keep(await compileConfig(settings));
    if (role !== 'api') await checkModels(compiled);
    for (const warning of compiled.warnings) log.warn({}, warning);
    if (options.secret && options.secret.length < MIN_SECRET_LENGTH) {
      log.warn(
        {},
        `COUNTERSIGN_SECRET, or the option \`secret\`, is short enough to guess. Use ${MIN_SECRET_LENGTH} random characters or more.`,
      );
    }

    const store = keep(await Store.open(database, report, settings));
    const language = settings.memory.longTerm?.language;
    if (language && !(await store.memories.knowsLanguage(language))) {
      throw new ConfigError(
        `Postgres has no text search configuration named ${language}. Fix memory.longTerm.language.`,
      );
    }
    const secret = options.secret ?? (await readSecret(database, report));
    if (settings.auth.customers.some((issuer) => issuer.secret === secret)) {
      throw new ConfigError(
        'An issuer in auth.customers has COUNTERSIGN_SECRET, with which it could make staff. Give it another secret.',
      );
    }
    const tokens = new Tokens(secret);
    let fanOut: FanOut | undefined;
    if ('url' in database)
      fanOut = keep(
        await (redisUrl ? overRedis(redisUrl, report) : overPostgres(options.listenUrl ?? database.url, report)),
      );

    const runtime = await liveRuntime(compiled, store, log);
    logEvents(runtime);
    if (wantsSpans()) {
      keep((await import('./telemetry/spans.js')).exportSpans(runtime, version));
    }
    const readiness = new Readiness();
    const part = { servesClients: role !== 'worker', isWorking: () => role !== 'api' && readiness.isReady, fanOut };
    const { http, providers } = keep(await createHttpApp({ runtime, tokens, readiness, version, mountPath }, part));
    const entrance = await open(http, (url) => store.database.embedded?.announce(url));
    if (entrance) keep(entrance);
    const setupPath = role === 'worker' ? undefined : await new AccountService(runtime).setupPath();

    const beginWork = (): void => {
      if (readiness.isReady || opened.length === 0) return;
      const worker = role === 'api' ? undefined : new Worker(runtime, CAPABILITIES);
      if (worker) keep(new EvalJobWorker(runtime));
      readiness.isReady = true;
      keep({
        async close() {
          readiness.isReady = false;
          await worker?.stop();
        },
      });
    };
    return { runtime, providers, tokens, setupPath, beginWork, stop };
  } catch (error) {
    await stop();
    throw error;
  }
}
