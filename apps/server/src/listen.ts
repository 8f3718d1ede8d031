import 'reflect-metadata';
import { once } from 'node:events';
import type { Server as HttpServer } from 'node:http';
import { type AddressInfo, isIPv6 } from 'node:net';
import { NestFactory } from '@nestjs/core';
import { ExpressAdapter, type NestExpressApplication } from '@nestjs/platform-express';
import cors from 'cors';
import { Server } from 'socket.io';
import { ConfigError, messageOf } from '@app/config';
import { errorCode } from '@app/store';
import { AppModule } from './app.module.js';
import type { FanOut } from './cluster/fan-out.js';
import { Relay } from './cluster/relay.js';
import type { Core } from './core.module.js';
import { jsonBodies, MAX_BODY_BYTES, securityHeaders } from './http/middleware.js';
import { pages } from './http/pages.js';
import { nestLogger } from './log.js';
import { exactParser } from './socket/exact-parser.js';
import { SocketAdapter } from './socket/socket.adapter.js';

/** Longer than the idle time-out of common proxies, so that it is never we who close a connection they are reusing. */
const KEEP_ALIVE_MS = 75_000;
const REQUEST_GRACE_MS = 2000;

export interface Listener {
  url: string;
  close(): Promise<void>;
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
  const reachable = { '0.0.0.0': '127.0.0.1', '::': '::1' }[host] ?? host;
  return `http://${isIPv6(reachable) ? `[${reachable}]` : reachable}:${(server.address() as AddressInfo).port}`;
}

/** Puts the engine on a port: HTTP, the pages and socket.io. */
export async function listen(
  core: Core,
  { servesClients, isWorking }: { servesClients: boolean; isWorking: () => boolean },
  fanOut: FanOut | undefined,
  host: string,
  port: number,
): Promise<Listener> {
  const { runtime: engine } = core;
  const options = { bodyParser: false, abortOnError: false, logger: nestLogger(engine.log) };
  const app = await NestFactory.create<NestExpressApplication>(
    AppModule.of(core, servesClients),
    new ExpressAdapter(),
    options,
  );
  const { allowedOrigins, proxies } = engine.settings.auth;
  // Without credentials: another site's page brings a token, and never gets to use a cookie.
  const crossOrigin = { origin: allowedOrigins, exposedHeaders: ['retry-after'], maxAge: 600 };
  app.disable('x-powered-by').set('etag', false).set('trust proxy', proxies).use(securityHeaders);
  if (servesClients) app.use('/v1', cors(crossOrigin), jsonBodies).use(pages(engine.settings.auth.allowedOrigins));

  const http = Object.assign(app.getHttpServer(), { keepAliveTimeout: KEEP_ALIVE_MS });
  const io = new Server(http, {
    serveClient: false,
    parser: exactParser,
    cors: crossOrigin,
    maxHttpBufferSize: MAX_BODY_BYTES,
    ...(fanOut && { adapter: fanOut.adapter }),
  });
  if (!servesClients) io.use((_socket, next) => next(new Error('This node is a worker.')));
  const relay = fanOut && new Relay(io, engine.signals, engine.log, isWorking);
  await app.useWebSocketAdapter(new SocketAdapter(io)).init();

  const close = async (): Promise<void> => {
    relay?.close();
    const impatience = setTimeout(() => http.closeAllConnections(), REQUEST_GRACE_MS);
    await io.close();
    clearTimeout(impatience);
    await app.close();
  };
  try {
    return { url: await bind(http, host, port), close };
  } catch (error) {
    await close();
    throw error;
  }
}
