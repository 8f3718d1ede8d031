import { describe, expect, inject, it } from 'vitest';
import { latch } from '../engine/rig.js';
import { apiAt } from '../support/api.js';
import { postgresUrl, serverDatabase } from '../support/database.js';
import { ANSWER } from '../support/desk-cycle.js';
import { calls, says } from '../support/fake-model.js';
import { freePort } from '../support/loopback.js';
import type { CommandOptions } from '../support/server-process.js';
import { peopleAt, runOnPort, surroundings } from './nodes.js';
import { behindPooler } from './pooler.js';

/** Everything that a client hears has then crossed from one process to another. */
async function expectApiAndWorkerToWorkAsOne(options: CommandOptions) {
  const world = await surroundings();
  const [api, worker] = await Promise.all([
    world.startNode({ ...options, args: ['--role', 'api'] }),
    world.startNode({ ...options, args: ['--role', 'worker'] }),
  ]);
  const people = await peopleAt(api);
  await people.send();
  await expect.poll(() => people.reviewer.received.approval).toMatchObject([{ tool: 'refund', status: 'pending' }]);

  const end = latch();
  world.model.will({ ...says(ANSWER), heldUntil: end.opened });
  await people.approve();
  await expect.poll(() => people.customer.received.delta.map(({ text }) => text).join('')).toBe(ANSWER);
  end.open();
  await people.until('run.completed');

  const half = 'The first half.';
  world.model.will({ ...says(half), heldUntil: latch().opened });
  await people.send();
  await expect.poll(() => people.customer.received.delta.at(-1)?.text).toMatch(/half\.$/);
  await people.stop();
  await expect
    .poll(() => people.customer.received.event.map(({ data }) => data))
    .toContainEqual(expect.objectContaining({ text: half, stopped: true }));

  const [asked, hungUp] = [latch(), latch()];
  world.model.will((_request, response) => (asked.open(), void response.on('close', hungUp.open)));
  await Promise.all([people.send(), asked.opened]);
  await Promise.all([people.staff.post(`/v1/sessions/${people.sessionId}/cancel`), hungUp.opened]);

  const [reading, aborted] = [latch(), latch()];
  world.onLookup = (response) => (reading.open(), void response.on('close', aborted.open));
  world.model.will(calls('lookup', { order: 'A-2' }));
  await Promise.all([people.send(), reading.opened]);
  await Promise.all([people.staff.post(`/v1/sessions/${people.sessionId}/cancel`), aborted.opened]);

  const statusAtWorker = async (route: string) => (await apiAt(worker.url).request('GET', route)).status;
  expect([world.ran, await statusAtWorker('/readyz'), await statusAtWorker('/v1/site')]).toEqual([
    ['lookup', 'refund', 'lookup'],
    200,
    404,
  ]);
  expect([await worker.kill('SIGTERM'), await api.kill('SIGTERM'), api.stderr + worker.stderr]).toEqual([
    0,
    0,
    expect.not.stringMatching(/"level":"(warn|error)"/),
  ]);
}

describe.skipIf(!postgresUrl)('an API node and a worker node', () => {
  it('share cards, deltas, events and cancels through Postgres', async () => {
    await expectApiAndWorkerToWorkAsOne({ database: await serverDatabase() });
  });

  it.skipIf(!inject('redis'))('share them through Redis Streams', async () => {
    const port = await freePort();
    await runOnPort(inject('redis') ?? '', ['--port', String(port), '--bind', '127.0.0.1', '--save', ''], port);
    await expectApiAndWorkerToWorkAsOne({
      database: await serverDatabase(),
      env: { REDIS_URL: `redis://127.0.0.1:${port}` },
    });
  });

  it('still share cards and events when every hint is lost', async () => {
    const [world, database, elsewhere] = [await surroundings(), await serverDatabase(), await serverDatabase()];
    const [api] = await Promise.all([
      world.startNode({ database, args: ['--role', 'api'], env: { COUNTERSIGN_LISTEN_URL: elsewhere.url } }),
      world.startNode({ database, args: ['--role', 'worker'] }),
    ]);
    const people = await peopleAt(api);
    await people.send();
    await people.until('run.waiting');
    await expect.poll(() => people.reviewer.received.approval).toMatchObject([{ status: 'pending' }]);
  });

  it.skipIf(!inject('pgbouncer'))(
    'are told what to set behind a pooler that swallows NOTIFY, and then work',
    async () => {
      const direct = await serverDatabase();
      const database = await behindPooler(direct);
      await expect((await surroundings()).startNode({ database })).rejects.toThrow(
        /NOTIFY does not arrive.*COUNTERSIGN_LISTEN_URL/,
      );
      await expectApiAndWorkerToWorkAsOne({ database, env: { COUNTERSIGN_LISTEN_URL: direct.url } });
    },
  );
});
