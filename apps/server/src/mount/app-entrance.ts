import { once } from 'node:events';
import { type IncomingMessage, type Server as HttpServer, ServerResponse } from 'node:http';
import type { Duplex } from 'node:stream';
import { Server as TlsServer } from 'node:tls';
import { REQUEST_GRACE_MS } from '../http-app.js';
import { localUrlOf } from '../http/local-url.js';
import { takeUnder } from '../http/under-path.js';
import type { Entrance } from '../node.js';

/**
 * A server with no `upgrade` listener answers such a request as an ordinary one, and some clients offer HTTP/2 that way
 * with every request. Our listener must not change that, so the request is read again without the offer.
 */
function declineUpgrade(server: HttpServer, request: IncomingMessage, socket: Duplex, body: Buffer): void {
  const { method, url, httpVersion, rawHeaders } = request;
  const headers = rawHeaders.flatMap((name, index) =>
    index % 2 === 0 && !/^upgrade$/i.test(name) ? [`${name}: ${rawHeaders[index + 1]}`] : [],
  );
  const head = [`${method} ${url} HTTP/${httpVersion}`, ...headers, '', ''].join('\r\n');
  socket.unshift(Buffer.concat([Buffer.from(head, 'latin1'), body]));
  server.emit(server instanceof TlsServer ? 'secureConnection' : 'connection', socket);
}

/** Gives the server's URL once it has one. That is empty for a server on a Unix socket. */
export function onListening(server: HttpServer, listener: (url: string) => void): void {
  const tell = (): void => {
    const address = server.address();
    const isTls = server instanceof TlsServer;
    listener(address && typeof address === 'object' ? localUrlOf(address.address, address.port, isTls) : '');
  };
  if (server.listening) tell();
  else server.once('listening', tell);
}

/** Serves a node under a path of the app's own server. */
export function appEntrance(server: HttpServer, path: string): Entrance {
  return (http, announce) => {
    const unanswered = new Set<ServerResponse>();
    let isClosed = false;
    takeUnder(server, path, (event, request, ...rest) => {
      const response = rest[0] instanceof ServerResponse ? rest[0] : undefined;
      if (isClosed) return response ? response.writeHead(503, { connection: 'close' }).end() : request.destroy();
      // A poll of socket.io's is meant to wait.
      if (response && !request.url?.startsWith('/socket.io/'))
        unanswered.add(response.on('close', () => unanswered.delete(response)));
      return http.emit(event, request, ...rest);
    });
    server.on('upgrade', (request, socket, body) => {
      if (server.listenerCount('upgrade') === 1) declineUpgrade(server, request, socket, body);
    });

    onListening(server, (url) => announce(url && url + path));

    return {
      async close() {
        isClosed = true;
        const impatience = setTimeout(() => unanswered.forEach((response) => response.destroy()), REQUEST_GRACE_MS);
        await Promise.allSettled([...unanswered].map((response) => once(response, 'close')));
        clearTimeout(impatience);
      },
    };
  };
}
