import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { Server, type Socket } from 'socket.io';
import { io } from 'socket.io-client';
import { expect, it, onTestFinished, vi } from 'vitest';
import { sendTogether } from './send-together.js';

async function connected(transports: string[]) {
  const http = createServer().listen(0, '127.0.0.1');
  const server = new Server(http);
  server.engine.on('connection', sendTogether);
  await once(http, 'listening');
  const client = io(`http://127.0.0.1:${(http.address() as AddressInfo).port}`, { transports, reconnection: false });
  onTestFinished(() => (client.close(), server.close()));
  const heard: unknown[] = [];
  client.on('count', (count) => heard.push(count)).on('disconnect', (reason) => heard.push(reason));
  const socket = await new Promise<Socket>((resolve) => server.once('connection', resolve));
  await expect.poll(() => client.connected).toBe(true);
  return { server, socket, heard };
}

it('writes once for the packets of one tick', async () => {
  const { socket, heard } = await connected(['websocket']);
  const writes = vi.spyOn(socket.request.socket as { _writev(): void } & typeof socket.request.socket, '_writev');
  for (const count of [1, 2, 3]) socket.emit('count', count);
  await expect.poll(() => heard).toEqual([1, 2, 3]);
  expect(writes).toHaveBeenCalledOnce();
});

it.each(['websocket', 'polling'])('sends what is waiting before it disconnects a client on %s', async (transport) => {
  const { socket, heard } = await connected([transport]);
  for (const count of [1, 2]) socket.emit('count', count);
  socket.disconnect(true);
  await expect.poll(() => heard).toEqual([1, 2, 'io server disconnect']);
});

it('sends what is waiting before the server closes', async () => {
  const { server, socket, heard } = await connected(['websocket']);
  socket.emit('count', 1);
  server.engine.close();
  await expect.poll(() => heard).toEqual([1, 'transport close']);
});
