import { once } from 'node:events';
import { createServer, request } from 'node:http';
import { type AddressInfo, connect } from 'node:net';
import type { Duplex } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { RATE_LIMITED } from './store.js';

/** `cut`: the request never arrives. `drop`: it does, and its reply does not. `halve`: the reply breaks off. */
export const FAULTS = ['none', 'late request', 'late reply', 'cut', 'drop', 'halve', 'bad gateway', 'refuse'] as const;
export type Fault = (typeof FAULTS)[number];

const DELAY_MS = 250;
const SENDING = /^POST \/v1\/sessions(\/[^/]+\/(messages|files))?(\?|$)/;

/** A proxy on loopback. Each request that starts a session or sends something meets the next of `faults`. */
export async function badNetworkTo(target: string) {
  const { hostname: host, port } = new URL(target);
  const faults: Fault[] = [];
  const met: Fault[] = [];
  const sockets = new Set<Duplex>();

  const server = createServer((incoming, response) => {
    const { method, url: path, headers } = incoming;
    const fault = (SENDING.test(`${method} ${path}`) && faults.shift()) || 'none';
    if (fault !== 'none') met.push(fault);
    const pass = async (): Promise<unknown> => {
      const body = await buffer(incoming);
      if (fault === 'cut') return response.destroy();
      if (fault === 'bad gateway') return response.writeHead(502).end();
      if (fault === 'refuse')
        return response.writeHead(429, { 'content-type': RATE_LIMITED.contentType }).end(RATE_LIMITED.body);
      if (fault === 'late request') await sleep(DELAY_MS);
      const [reply] = await once(request({ host, port, method, path, headers }).end(body), 'response');
      const answer = await buffer(reply);
      if (fault === 'late reply') await sleep(DELAY_MS);
      if (fault === 'drop') return response.destroy();
      response.writeHead(reply.statusCode, reply.headers);
      return fault === 'halve' ? response.write(answer.subarray(0, 5), () => response.destroy()) : response.end(answer);
    };
    pass().catch((error: Error) => response.destroy(error));
  }).on('upgrade', ({ url, headers }, socket) => {
    const onward = connect(Number(port), host);
    const lines = Object.entries(headers).map(([name, value]) => `${name}: ${String(value)}\r\n`);
    onward.write(`GET ${url} HTTP/1.1\r\n${lines.join('')}\r\n`);
    const end = () => [socket, onward].forEach((side) => side.destroy());
    for (const side of [socket, onward]) side.on('error', end).on('close', end);
    sockets.add(socket);
    socket.pipe(onward).pipe(socket);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');

  const cutSockets = (): void => {
    for (const socket of sockets) socket.destroy();
    sockets.clear();
  };
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    faults,
    /** The faults that requests have met. */
    met,
    cutSockets,
    close(): void {
      cutSockets();
      server.close().closeAllConnections();
    },
  };
}
