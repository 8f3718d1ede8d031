import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';

export interface Loopback {
  url: string;
  close(): Promise<void>;
}

type Handler = (body: string, response: ServerResponse, request: IncomingMessage) => unknown;

/** An HTTP server on a free port. A handler that throws drops the connection. */
export async function serveOnLoopback(handle: Handler): Promise<Loopback> {
  const server = createServer({ keepAliveTimeout: 600_000 }, (request, response) => {
    text(request)
      .then((body) => handle(body, response, request))
      .catch((error: Error) => response.destroy(error));
  });
  await once(server.listen({ port: 0, host: '127.0.0.1', backlog: 4096 }), 'listening');
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    async close() {
      server.close().closeAllConnections();
      await once(server, 'close');
    },
  };
}

export async function freePort(): Promise<number> {
  const server = await serveOnLoopback(() => undefined);
  await server.close();
  return Number(new URL(server.url).port);
}
