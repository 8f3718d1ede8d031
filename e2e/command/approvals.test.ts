import { afterEach, describe, expect, it } from 'vitest';
import { calls, says } from '../support/fake-model.js';
import { refunds, Shop } from '../web/shop.js';
import { commandAs, HOSTILE, HOSTILE_SHOWN } from './as-client.js';

const shop = Shop.forThisFile();
afterEach(() => shop.settled());

const reviewer = (name = 'reviewer') => commandAs(shop.url, name, 'reviewer', 'finance');
const cardNow = async (id: string) => (await shop.as('staff', ['operator'])).get(`/v1/approvals/${id}`);

/** Another reviewer raises the amount to one that needs two, so the card stays open with a new digest. */
async function editElsewhere(id: string): Promise<void> {
  const { digest, arguments: args } = await cardNow(id);
  const edit = { decision: 'approve', digest, arguments: { ...args, amount: 1200 } };
  await (await shop.as('editor', ['reviewer'])).post(`/v1/approvals/${id}/decisions`, edit);
}

it('lists a card, shows it, and approves it by the digest that was shown', async () => {
  const { id, sessionId } = await shop.raiseCard('customer', 'Refund 1001', refunds('1001', 40));
  const cli = await reviewer();
  expect((await cli.prints('approvals', 'list', '--session', sessionId)).split('\n')).toEqual([
    expect.stringMatching(/^ID +STATUS +KIND +CALL +APPROVALS +OPENED +SUMMARY$/),
    expect.stringMatching(new RegExp(`^${id} +pending +tool +refund +0 of 1 .* Refund \\$40 on order 1001$`)),
    '',
  ]);
  const shown = await cli.prints('approvals', 'show', id);
  expect(shown).toMatch(/"amount": 40\n[^]*Facts +{"orderTotal":1500[^]*order: customer\n/);

  shop.model.will(says('Done.'));
  const digest = /^Digest +(\S+)$/m.exec(shown)?.[1] ?? '';
  expect(await cli.prints('approvals', 'approve', id, '--digest', digest)).toBe(`${id} is approved.\n`);
  await shop.settled();
  expect(await cli.json('approvals', 'list', '--session', sessionId, '--status', 'any')).toMatchObject({
    items: [{ id, execution: { status: 'succeeded' } }],
    nextCursor: null,
  });
});

it('decides nothing without a digest, or with that of a card that has since changed', async () => {
  const { id } = await shop.raiseCard('customer', 'Refund 1002', refunds('1002', 40));
  const cli = await reviewer();
  const { digest } = await cli.json('approvals', 'show', id);
  expect(await cli.complains('approvals', 'approve', id)).toMatch(/needs the card's digest.*pass --digest/);
  await editElsewhere(id);
  expect(await cli.complains('approvals', 'approve', id, '--digest', digest)).toMatch(/has changed.*approvals show/);
  expect(await cardNow(id)).toMatchObject({ status: 'pending', votes: [] });
});

describe('in a terminal, with no digest', () => {
  async function asked(order: string) {
    const { id } = await shop.raiseCard('customer', `Refund ${order}`, refunds(order, 40));
    const command = (await reviewer()).start(['approvals', 'approve', id], { inTerminal: true });
    await expect.poll(() => command.stdout).toMatch(/"amount": 40[^]*\[y\/N\]/);
    const answer = (text: string): Promise<number | null> => {
      command.child.stdin?.end(text);
      return command.exited;
    };
    return { id, command, answer };
  }

  it('shows the card, and approves on a yes', async () => {
    const { id, answer } = await asked('2001');
    shop.model.will(says('Done.'));
    expect(await answer('y\n')).toBe(0);
    expect(await cardNow(id)).toMatchObject({ status: 'approved' });
  });

  it.each(['\n', ''])('takes %j for a no', async (text) => {
    const { id, command, answer } = await asked('2002');
    expect([await answer(text), command.stderr]).toEqual([1, 'countersign: Nothing was decided.\n']);
    expect(await cardNow(id)).toMatchObject({ status: 'pending', votes: [] });
  });

  it('does not approve what the card became while the question was open', async () => {
    const { id, command, answer } = await asked('2003');
    await editElsewhere(id);
    expect([await answer('y\n'), command.stderr]).toEqual([1, expect.stringContaining('The card has changed')]);
    expect(await cardNow(id)).toMatchObject({ status: 'pending', votes: [] });
  });
});

it('says when an edit needs another reviewer, who can reject it with a reason', async () => {
  const { id } = await shop.raiseCard('customer', 'Refund 1003', refunds('1003', 40));
  const { digest, arguments: args } = await cardNow(id);
  const edit = ['--digest', digest, '--arguments', JSON.stringify({ ...args, amount: 1100 })];
  expect(await (await reviewer()).prints('approvals', 'approve', id, ...edit)).toContain('pending, with 1 of 2');

  shop.model.will(says('Sorry.'));
  const rejection = ['--digest', (await cardNow(id)).digest, '--reason', 'Too much', '--note', 'Seen before'];
  expect(await (await reviewer('second')).json('approvals', 'reject', id, ...rejection)).toMatchObject({
    status: 'rejected',
    votes: [{ decision: 'approve' }, { reason: 'Too much', note: 'Seen before' }],
  });
});

it('settles a write of unknown outcome', async () => {
  const { id } = await shop.raiseCard('customer', 'A gift, please', calls('send_gift', { order: '1004' }));
  const [cli, { digest }] = [await reviewer(), await cardNow(id)];
  expect(await cli.complains('approvals', 'approve', id, '--digest', digest)).toContain('takes retry, mark_done');
  shop.model.will(says('It is on its way.'));
  await cli.prints('approvals', 'mark-done', id, '--digest', digest, '--result', 'Parcel 7');
  await shop.settled();
  expect(shop.model.lastSeen).toContain('Parcel 7');
});

it('shows what a customer and a model wrote as text, and gives it to scripts unchanged', async () => {
  const { id, sessionId } = await shop.raiseCard('customer', 'Refund', refunds(HOSTILE, 40));
  const cli = await reviewer();
  expect(await cli.prints('approvals', 'list', '--session', sessionId)).toContain(HOSTILE_SHOWN);
  expect(await cli.prints('approvals', 'show', id)).toContain(`Refund $40 on order ${HOSTILE_SHOWN}\n`);
  expect((await cli.json('approvals', 'show', id)).arguments.order).toBe(HOSTILE);
});
