import { expect, it } from 'vitest';
import { latch } from '../engine/rig.js';
import { refunds } from '../engine/shop.js';
import { anyDatabase } from '../support/database.js';
import { all, calls, hangs, says } from '../support/fake-model.js';
import { ROOT } from '../support/server-process.js';
import { peopleAt, surroundings } from './nodes.js';

const CONFIG = `${ROOT}e2e/cluster/straying.config.mjs`;
/** Loaded ahead of the command, so it is nobody's. */
const THROW_AT_SIGNAL = "--import=data:text/javascript,process.on('SIGUSR2',()=>{throw(7)})";

it('serves on through the errors of a tool, and drains before it exits for one that is nobody’s', async () => {
  const [world, refunded] = [await surroundings(), latch()];
  world.beforeRefundReturns = refunded.opened;
  const node = await world.startNode({ database: await anyDatabase(), env: { NODE_OPTIONS: THROW_AT_SIGNAL } }, CONFIG);
  const [paying, straying] = [await peopleAt(node), await peopleAt(node)];
  world.model.will(refunds(40));
  await paying.send();
  await expect.poll(() => world.ran).toEqual(['refund']);

  const strays = ['stream', 'null', 'bare', 'frozen'].map((way) => calls('stray', { way }));
  world.model.will(all(...strays, calls('careless')), says('Sorry.'));
  await straying.send();
  await straying.until('run.completed');
  const { items } = await straying.staff.get(`/v1/calls?sessionId=${straying.sessionId}`);
  expect(items).toMatchObject([...strays.map(() => ({ outcome: 'error', attempts: 1 })), { outcome: 'ok' }]);
  const logged = () => node.stderr.split('\n').flatMap((line) => (line.startsWith('{"') ? [JSON.parse(line)] : []));
  const blamed = { source: 'The tool', sessionId: straying.sessionId };
  expect(logged()).toEqual(
    expect.arrayContaining([
      expect.objectContaining({ source: 'The config' }),
      ...items.map(({ id }: { id: string }) => expect.objectContaining({ ...blamed, callId: id })),
    ]),
  );

  node.child.kill('SIGUSR2');
  await expect.poll(async () => (await fetch(`${node.url}/readyz`)).status).toBe(503);
  refunded.open();
  expect(await node.exited).toBe(1);
  expect(paying.customer.received.event).toContainEqual(
    expect.objectContaining({ type: 'tool.finished', data: expect.objectContaining({ outcome: 'ok' }) }),
  );
});

it('stops waiting for its steps after --shutdown-timeout', async () => {
  const world = await surroundings();
  const node = await world.startNode({ database: await anyDatabase(), args: ['--shutdown-timeout', '0.1s'] });
  world.model.will(hangs);
  await (await peopleAt(node)).send();
  await expect.poll(() => world.model.requests).toHaveLength(1);
  expect(await node.kill('SIGTERM')).toBe(1);
  expect(node.stderr).toContain('"timeoutMs":100,');
});
