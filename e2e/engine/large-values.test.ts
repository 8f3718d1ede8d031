import { describe, expect, it } from 'vitest';
import { calls, says } from '../support/fake-model.js';
import { useRig } from './rig.js';
import { looksUp, refundOf, refunds, REVIEW_REFUNDS, Shop } from './shop.js';

const rig = useRig();

it.each([
  ['image', (data: Uint8Array) => ({ type: 'image', image: { data, mediaType: 'image/png' } })],
  ['file', (data: Uint8Array) => ({ type: 'file', file: { data, mediaType: 'application/pdf', filename: 'a.pdf' } })],
])('goes on with the chat after a tool has returned a 5 MB %s', async (_name, outputOf) => {
  const shop = new Shop();
  shop.behaviour.lookup = () => outputOf(new Uint8Array(5_000_000).fill(7));
  rig.model.will(looksUp(), says('Seen.'), says('Still here.'));
  const chat = await rig.start({ agent: shop.billing(), provider: { api: 'responses' } });
  await chat.say('And now?');
  expect([await chat.dataOf('run.failed'), await chat.replies()]).toEqual([[], ['Seen.', 'Still here.']]);
});

describe('`limits.maxArguments`', () => {
  const config = (shop: Shop, maxArguments?: number) => ({
    agent: shop.billing(),
    policy: [REVIEW_REFUNDS],
    limits: { maxArguments },
  });
  const long = (length: number) => refundOf(40, 'x'.repeat(length));

  it('gives longer arguments back to the model as its mistake, and keeps them out of its history', async () => {
    rig.model.will(calls('refund', long(1_000_000)), says('Sorry.'));
    const chat = await rig.start(config(new Shop()));
    expect([await chat.outcomes(), await chat.cards()]).toEqual([['invalid'], []]);
    expect(rig.model.lastSeen).toContain('the limit is 1000000');
    expect(rig.model.lastSeen).not.toContain('xxx');
  });

  it('refuses a longer edit, and leaves the card as it was', async () => {
    rig.model.will(refunds(40));
    const chat = await rig.start(config(new Shop(), 100));
    const card = await chat.card();
    await expect(chat.decide('approve', { arguments: long(100) })).rejects.toMatchObject({ code: 'too_large' });
    expect(await chat.card()).toEqual(card);
  });

  it.each([undefined, long(150)])('lets a card that was open before it was lowered run', async (edit) => {
    const shop = new Shop();
    rig.model.will(calls('refund', long(200)), says('Done.'));
    const chat = await rig.start(config(shop));
    await rig.deploy(config(shop, 100));
    await chat.decide('approve', { arguments: edit });
    expect(shop.ran('refund')).toEqual([edit ?? long(200)]);
  });
});
