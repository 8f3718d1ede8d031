import type { IncomingMessage, Server as HttpServer, ServerResponse } from 'node:http';

/** Gets the arguments of a `request` or an `upgrade` event. */
export type Taker = (event: 'request' | 'upgrade', request: IncomingMessage, ...rest: unknown[]) => unknown;

/**
 * Takes what comes in under `path`, and removes the path from its URL. It goes ahead of every listener, since some end
 * a websocket that is not theirs, and since a framework's would apply its middleware.
 */
export function takeUnder(server: HttpServer, path: string, take?: Taker): void {
  const emit = server.emit.bind(server);
  server.emit = (event: string, ...parts: unknown[]): boolean => {
    if (event !== 'request' && event !== 'upgrade') return emit(event, ...parts);
    const [request, ...rest] = parts as [IncomingMessage, ServerResponse];
    const below = request.url?.startsWith(path) ? request.url.slice(path.length) : undefined;
    if (below?.startsWith('/')) {
      request.url = below;
      (take ?? emit)(event, request, ...rest);
    } else if (event === 'request' && (below === '' || below?.startsWith('?'))) {
      // The chat names its assets relative to the slash.
      rest[0].writeHead(308, { location: `.${path.slice(path.lastIndexOf('/'))}/${below}` }).end();
    } else return emit(event, ...parts);
    return true;
  };
}
