import { once } from 'node:events';
import type { Server as HttpServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { ConfigError, messageOf } from '@app/config';
import { stopSdkTracing } from '@app/engine';
import { errorCode } from '@app/store';
import { localUrlOf } from '../http/local-url.js';
import { takeUnder } from '../http/under-path.js';
import { type NodeOptions, type RunningNode, startNode } from '../node.js';

/** Longer than the idle time-out of common proxies, so that it is never we who close a connection they are reusing. */
const KEEP_ALIVE_MS = 75_000;
const OWN_PATHS = /^\/(v1|console|docs|assets|socket\.io|metrics|healthz|readyz)?$/;

export interface ServerOptions extends NodeOptions {
  host: string;
  port: number;
}

export interface RunningServer extends Pick<RunningNode, 'runtime' | 'tokens' | 'stop'> {
  url: string;
  /** A one-time link that makes the first admin, while there is none. */
  setupUrl?: string;
}

async function bind(server: HttpServer, host: string, port: number): Promise<string> {
  try {
    await once(server.listen(port, host), 'listening');
  } catch (error) {
    const problem =
      errorCode(error) === 'EADDRINUSE'
        ? `Port ${port} is in use. Stop what is using it, or pass another --port.`
        : `Cannot listen on ${host}:${port}: ${messageOf(error)}. Check --host and --port.`;
    throw new ConfigError(problem, { cause: error });
  }
  return localUrlOf(host, (server.address() as AddressInfo).port);
}

/** Starts a node on a port of its own. If it rejects, nothing is left running. */
export async function startServer(options: ServerOptions): Promise<RunningServer> {
  const { publicUrl } = options.settings;
  const publicPath = publicUrl ? new URL(publicUrl).pathname : '/';
  let url = '';
  stopSdkTracing();
  const { runtime, tokens, setupPath, beginWork, stop } = await startNode(
    options,
    async (http, announce): Promise<undefined> => {
      http.keepAliveTimeout = KEEP_ALIVE_MS;
      // For a proxy that passes the path on, as load balancers do.
      if (!OWN_PATHS.test(publicPath)) takeUnder(http, publicPath);
      announce((url = await bind(http, options.host, options.port)));
    },
  );
  beginWork();
  return { url, runtime, tokens, setupUrl: setupPath && (publicUrl ?? url) + setupPath, stop };
}
