import { expect, it, onTestFinished } from 'vitest';
import { allItems, policyInputSchema } from '@app/protocol';
import { says } from '../support/fake-model.js';
import { customer, useRig } from './rig.js';
import { looksUp, refundOf, refunds, REVIEW_REFUNDS, Shop } from './shop.js';

const rig = useRig();

it('stores each caller once, and gives every call back with the caller and arguments that it was judged on', async () => {
  const withTier = (tier: string) => ({ ...customer, claims: { tier } });
  await rig.deploy({ agent: new Shop().billing(), policy: [REVIEW_REFUNDS] });
  const chat = await rig.chat();
  const say = async (tier: string) => {
    await rig.engine.sessions.send(withTier(tier), chat.id, { text: 'Please' });
    await chat.settled();
  };
  rig.model.will(looksUp('A-1'), looksUp('A-2'), refunds(40));
  await say('silver');
  // The refund is judged on one caller, and finishes after calls that were judged on another.
  rig.model.will(looksUp('A-3'), looksUp('A-4'), says('Waiting.'), says('Paid.'));
  await say('gold');
  await chat.decide('approve', { arguments: refundOf(20) });
  await chat.settled();

  const onePerPage = await allItems((cursor) => rig.store.calls.list({ sessionId: chat.id, cursor, limit: 1 }));
  expect(onePerPage.map(({ gated }) => [gated?.input.user, gated?.input.session.id, gated?.input.args])).toEqual([
    [withTier('silver'), chat.id, { order: 'A-1' }],
    [withTier('silver'), chat.id, { order: 'A-2' }],
    [withTier('silver'), chat.id, refundOf(40)],
    [withTier('gold'), chat.id, { order: 'A-3' }],
    [withTier('gold'), chat.id, { order: 'A-4' }],
  ]);
  expect(await Promise.all(onePerPage.map(({ id }) => rig.store.calls.find(id)))).toEqual(onePerPage);
  expect(JSON.stringify(onePerPage)).not.toContain('callerIn');

  const stored = await rig.store.database.rows(
    `SELECT gated->'input'->'user'->'claims'->>'tier' AS tier FROM countersign.calls WHERE "sessionId" = $1 ORDER BY id`,
    [chat.id],
  );
  expect(stored).toEqual(['silver', null, 'silver', 'gold', null].map((tier) => ({ tier })));
});

it('stores calls whole, as an older node reads them, while one may be running', async () => {
  const { database, journal } = rig.store;
  await database.rows(
    `INSERT INTO countersign.settings (name, value) VALUES ('whole calls until', '2999-01-01T00:00:00Z')`,
  );
  await journal.start();
  onTestFinished(async () => {
    await database.rows(`DELETE FROM countersign.settings WHERE name = 'whole calls until'`);
    await journal.start();
  });
  rig.model.will(looksUp('A-1'), looksUp('A-2'), says('Found.'));
  const chat = await rig.start({ agent: new Shop().billing() });
  const stored = await database.rows<{ input: unknown }>(
    `SELECT gated->'input' AS input FROM countersign.calls WHERE "sessionId" = $1`,
    [chat.id],
  );
  expect(stored.map(({ input }) => policyInputSchema.safeParse(input).success)).toEqual([true, true]);
});
