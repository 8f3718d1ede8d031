import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { expect, it } from 'vitest';
import { exportData, importData } from '@app/store';
import { rigOn } from '../databases/managed.js';
import { Chat, latch } from '../engine/rig.js';
import { refunds, Shop } from '../engine/shop.js';
import { apiAt } from '../support/api.js';
import { anyDatabase, embeddedDatabase, scratchFolder } from '../support/database.js';
import { png, uploadOf } from '../support/sample-files.js';
import { runCommand, tokenFor } from '../support/server-process.js';
import { peopleAt, surroundings } from './nodes.js';

it(
  'export and import move a deployment off the embedded database, with its cards, deadlines and work under way',
  { tags: 'long' },
  async () => {
    const [world, from, to, folder] = [
      await surroundings(),
      await embeddedDatabase(),
      await anyDatabase(),
      await scratchFolder(),
    ];
    const [file, damaged] = [join(folder, 'all.jsonl'), join(folder, 'damaged.jsonl')];
    const old = await world.startNode({ database: from, env: { EXPIRES_IN: '1d' } });
    const [paused, overdue, cutOff] = [await peopleAt(old), await peopleAt(old), await peopleAt(old)];
    for (const people of [paused, overdue, cutOff]) await people.send().then(() => people.until('run.waiting'));
    world.beforeRefundReturns = latch().opened;
    await cutOff.approve();
    await expect.poll(() => world.ran).toContain('refund');
    const [card, { id: overdueId }] = (await paused.staff.get('/v1/approvals')).items;
    const events = await paused.staff.get(`/v1/sessions/${paused.sessionId}/events`);
    expect((await runCommand(['export', file], { database: from })).stderr).toContain(
      'in use by another Countersign process',
    );
    await old.kill();
    expect((await runCommand(['export', file], { database: from })).code).toBe(0);
    expect((await runCommand(['export', file], { database: from })).stderr).toContain('exists already');

    const lines = readFileSync(file, 'utf8').split('\n');
    writeFileSync(damaged, lines.slice(0, -3).join('\n'));
    expect((await runCommand(['import', damaged], { database: to })).stderr).toMatch(
      /Nothing was imported: the file is incomplete/,
    );
    // As saved by an editor on Windows, and with one deadline passing while the data is on its way.
    const aged = lines.map((line) =>
      line.includes(`"id":"${overdueId}"`) ? line.replace(/"expiresAt":"\d{4}/, '"expiresAt":"2001') : line,
    );
    writeFileSync(file, `\ufeff${aged.join('\r\n')}`);
    expect((await runCommand(['import', file], { database: to })).code).toBe(0);
    expect((await runCommand(['import', file], { database: to })).stderr).toContain('holds data already');

    world.beforeRefundReturns = undefined;
    const staff = apiAt(
      (await world.startNode({ database: to })).url,
      await tokenFor('staff', ['reviewer', 'operator']),
    );
    expect([
      await staff.get(`/v1/approvals/${card.id}`),
      await staff.get(`/v1/sessions/${paused.sessionId}/events`),
    ]).toEqual([card, events]);
    await staff.post(`/v1/approvals/${card.id}/decisions`, { decision: 'approve', digest: card.digest });
    const standing = async () =>
      (await staff.get('/v1/approvals')).items.map(
        ({ status, execution }: typeof card) => `${status} ${execution.status}`,
      );
    await expect
      .poll(standing)
      .toEqual(['approved succeeded', 'expired not_run', 'approved unknown', 'pending unknown']);
    expect(world.ran.filter((tool) => tool === 'refund')).toHaveLength(2);
  },
);

it('they carry files and the deadlines of deferred calls along, and retention then deletes a file with its session', async () => {
  const [from, to] = [await rigOn(await embeddedDatabase()), await rigOn(await anyDatabase())];
  const config = {
    agent: new Shop().billing(),
    attachments: { types: ['image/png'] },
    tools: { refund: { deferred: { expiresIn: '1h' as const } } },
  };
  const photo = png(3_000_000, 0xfe);
  from.model.will(refunds(40));
  await from.deploy(config);
  const before = await from.chat();
  const file = await from.engine.files.upload(before.user, before.id, uploadOf(photo));
  await from.engine.sessions.send(before.user, before.id, { text: 'Broken', fileIds: [file.id] });
  await before.settled();

  let text = '';
  await exportData(from.store, async (lines) => void (text += lines));
  await importData(to.store, Readable.from(text.replace(/(?<="deferral":{"expiresAt":")\d{4}/, '2001').split('\n')));
  await to.deploy(config);
  const after = new Chat(to, before.user, before.id);
  expect((await to.engine.files.download(after.user, file.id)).bytes.equals(photo)).toBe(true);
  await expect.poll(() => after.cards()).toMatchObject([{ kind: 'unknown_outcome' }]);
  to.model.will({ text: 'It failed.' });
  await after.decide('mark_failed');
  await to.store.eraser.expire(new Date(Date.now() + 1000).toISOString());
  expect(await to.store.files.sessionOf(file.id)).toBeUndefined();
});
