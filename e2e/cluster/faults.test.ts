import { fileURLToPath } from 'node:url';
import { describe, expect, it } from 'vitest';
import { withPostgres } from '../../bench/lab.js';
import { latch } from '../engine/rig.js';
import { apiAt } from '../support/api.js';
import { embeddedDatabase, postgresUrl, serverDatabase } from '../support/database.js';
import { calls, says } from '../support/fake-model.js';
import { createDatabase } from '../support/postgres.js';
import { Command, tokenFor } from '../support/server-process.js';
import { peopleAt, surroundings } from './nodes.js';

describe.skipIf(!postgresUrl)('a node', () => {
  it('that gets SIGTERM turns unready, finishes the write in hand, and passes on the rest', async () => {
    const [world, database, paid] = [await surroundings(), await serverDatabase(), latch()];
    world.beforeRefundReturns = paid.opened;
    const [api, leaving] = await Promise.all([
      world.startNode({ database, args: ['--role', 'api'] }),
      world.startNode({ database }),
    ]);
    const people = await peopleAt(api);
    await people.send();
    await people.until('run.waiting');
    await people.approve();
    await expect.poll(() => world.ran).toContain('refund');

    const exited = leaving.kill('SIGTERM');
    await expect.poll(async () => (await apiAt(leaving.url).request('GET', '/readyz')).status).toBe(503);
    paid.open();
    expect([await exited, world.model.requests.length]).toEqual([0, 3]);
    await world.startNode({ database, args: ['--role', 'worker'] });
    await people.until('run.completed');
    expect([world.ran, people.types().filter((type) => type === 'approval.requested').length]).toEqual([
      ['lookup', 'refund'],
      1,
    ]);
  });

  it('keeps the result of a write through restarts of the database, and hears from others again', () =>
    withPostgres(async (postgres) => {
      const [world, database, paid] = [await surroundings(), { url: await createDatabase(postgres.url) }, latch()];
      world.beforeRefundReturns = paid.opened;
      const [api] = await Promise.all(
        ['api', 'worker'].map((role) => world.startNode({ database, args: ['--role', role] })),
      );
      const people = await peopleAt(api ?? { url: '' });
      await people.send();
      await people.until('run.waiting');
      await people.approve();
      await expect.poll(() => world.ran).toContain('refund');
      const restarted = postgres.restart('immediate');
      paid.open();
      await restarted;
      await people.until('run.completed');
      expect(world.ran).toEqual(['lookup', 'refund']);

      // Deltas are never stored, so only a live LISTEN can bring one. It has two connections to lose.
      world.model.otherwise = says('Heard.');
      for (const mode of ['fast', 'immediate'] as const) {
        await postgres.restart(mode);
        people.customer.received.delta.length = 0;
        await expect
          .poll(() => people.send().then(() => people.customer.received.delta.length), { interval: 500 })
          .toBeGreaterThan(0);
      }
    }));

  it('that was frozen past its claim starts nothing and changes nothing when it wakes', async () => {
    const [world, database, asked, late] = [await surroundings(), await serverDatabase(), latch(), latch()];
    const [api, frozen] = await Promise.all(
      ['api', 'worker'].map((role) => world.startNode({ database, args: ['--role', role] })),
    );
    world.model.will(
      () => (asked.open(), late.opened.then(() => calls('lookup', { order: 'stale' }))),
      says('From the other node.'),
    );
    const people = await peopleAt(api ?? { url: '' });
    await Promise.all([people.send(), asked.opened]);
    frozen?.child.kill('SIGSTOP');
    late.open();
    await world.startNode({ database, args: ['--role', 'worker'] });
    await people.until('run.completed');

    const before = await people.staff.get(`/v1/sessions/${people.sessionId}/events`);
    frozen?.child.kill('SIGCONT');
    expect(await frozen?.kill('SIGTERM')).toBe(0);
    expect([world.ran, await people.staff.get(`/v1/sessions/${people.sessionId}/events`)]).toEqual([[], before]);
  });
});

it(
  'a step that keeps crashing the process fails its run, and the session takes the next message',
  { tags: 'long' },
  async () => {
    const [world, database] = [await surroundings(), await embeddedDatabase()];
    const config = fileURLToPath(new URL('crashing.config.mjs', import.meta.url));
    const token = await tokenFor('customer');
    const first = await world.startNode({ database }, config);
    const { id } = await apiAt(first.url, token).post('/v1/sessions');
    await Promise.allSettled([
      apiAt(first.url, token).post(`/v1/sessions/${id}/messages`, { text: 'Crash' }),
      first.exited,
    ]);
    for (let crashes = 1; crashes < 6; crashes += 1) {
      const again = new Command(['serve', '--config', config, '--port', '0'], {
        database,
        env: { OPENAI_BASE_URL: world.model.baseUrl },
      });
      expect(await again.exited).toBeNull();
    }

    const customer = apiAt((await world.startNode({ database }, config)).url, token);
    const events = async () => (await customer.get(`/v1/sessions/${id}/events`)).items;
    await expect.poll(events).toMatchObject([{}, {}, { type: 'run.failed', data: { code: 'internal' } }]);
    world.model.will(says('Still here.'));
    await customer.post(`/v1/sessions/${id}/messages`, { text: 'Hello' });
    await expect.poll(async () => JSON.stringify(await events())).toContain('Still here.');
  },
);
