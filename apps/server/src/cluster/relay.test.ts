import { EventEmitter } from 'node:events';
import { expect, it } from 'vitest';
import { Relay } from './relay.js';

it('streams only the start of a huge answer to other nodes, and then goes on with what follows', () => {
  const [signals, published] = [new EventEmitter(), [] as { text?: string }[]];
  const serverSideEmit = ([, batch]: [string, object[]]) => published.push(...batch);
  const server = { on: () => {}, sockets: { adapter: { serverSideEmit } } };
  const relay = new Relay(server as never, signals as never, console as never, () => true);

  for (const offset of [0, 5_000_000])
    signals.emit('delta', { messageId: 'huge', offset, text: 'x'.repeat(5_000_000) });
  signals.emit('change', { local: true, sessionId: 'hinted' });
  relay.close();
  expect(published.map(({ text }) => text).join('')).toHaveLength(200_000);
  expect(published.at(-1)).toMatchObject({ sessionId: 'hinted' });
});
