import 'reflect-metadata';
import { AsyncLocalStorage } from 'node:async_hooks';
import type { Server as HttpServer } from 'node:http';
import { type INestApplicationContext, Logger } from '@nestjs/common';
import { NestFactoryStatic } from '@nestjs/core/nest-factory.js';
import { ExpressAdapter, type NestExpressApplication } from '@nestjs/platform-express';
import cors from 'cors';
import { Server } from 'socket.io';
import { AppModule } from './app.module.js';
import type { FanOut } from './cluster/fan-out.js';
import { Relay } from './cluster/relay.js';
import type { Core } from './core.module.js';
import { jsonBodies, MAX_BODY_BYTES, securityHeaders } from './http/middleware.js';
import { pages } from './http/pages.js';
import { bodies } from './http/uploads.js';
import { looksOf } from './site/look.js';
import { exactParser } from './socket/exact-parser.js';
import { sendTogether } from './socket/send-together.js';
import { SocketAdapter } from './socket/socket.adapter.js';

export const REQUEST_GRACE_MS = 2000;

export interface HttpApp {
  /** It answers what it is given, and listens nowhere yet. */
  http: HttpServer;
  providers: INestApplicationContext;
  close(): Promise<void>;
}

export interface Part {
  servesClients: boolean;
  isWorking: () => boolean;
  fanOut?: FanOut;
}

const starting = new AsyncLocalStorage<{ isOver: boolean }>();

/** Leaves out Nest's account of starting up. Its `logger` option would silence the whole process, the builder's app too. */
async function quietly<Result>(start: () => Promise<Result>): Promise<Result> {
  const [ours, log] = [{ isOver: false }, Reflect.get(Logger.prototype, 'log')];
  Logger.prototype.log = function (...parts: unknown[]): void {
    if (starting.getStore()?.isOver !== false) Reflect.apply(log, this, parts);
  };
  try {
    return await starting.run(ours, start);
  } finally {
    ours.isOver = true;
    Logger.prototype.log = log;
  }
}

/** The API, the pages and socket.io, as a Nest app of their own. So nothing global to it, or to a builder's app, meets the other. */
export function createHttpApp(core: Core, { servesClients, isWorking, fanOut }: Part): Promise<HttpApp> {
  return quietly(async () => {
    const { settings, signals, log } = core.runtime;
    const looks = looksOf(settings);
    const { allowedOrigins, proxies } = settings.auth;
    // Not the shared factory, which would keep these options for the builder's app.
    const app = await new NestFactoryStatic().create<NestExpressApplication>(
      AppModule.of(core, servesClients),
      new ExpressAdapter(),
      { bodyParser: false, abortOnError: false },
    );
    // Without credentials: another site's page brings a token, and never gets to use a cookie.
    const crossOrigin = { origin: allowedOrigins, exposedHeaders: ['retry-after'], maxAge: 600 };
    const sharesOrigin = core.mountPath !== '' || settings.auth.customers.some(({ verify }) => verify);
    const framers = sharesOrigin ? ["'self'", ...allowedOrigins] : allowedOrigins;
    app.disable('x-powered-by').set('etag', false).set('trust proxy', proxies).use(securityHeaders);
    if (servesClients) app.use('/v1', cors(crossOrigin)).use(bodies(jsonBodies)).use(pages(framers, looks));

    const http = app.getHttpServer();
    const io = new Server(http, {
      serveClient: false,
      parser: exactParser,
      cors: crossOrigin,
      maxHttpBufferSize: MAX_BODY_BYTES,
      ...(fanOut && { adapter: fanOut.adapter }),
    });
    io.engine.on('connection', sendTogether);
    if (!servesClients) io.use((_socket, next) => next(new Error('This node is a worker.')));
    const relay = fanOut && new Relay(io, signals, log, isWorking);
    await app.useWebSocketAdapter(new SocketAdapter(io)).init();

    const close = async (): Promise<void> => {
      relay?.close();
      const impatience = setTimeout(() => http.closeAllConnections(), REQUEST_GRACE_MS);
      await io.close();
      clearTimeout(impatience);
      await app.close();
    };
    return { http, providers: app, close };
  });
}
