import { type CallCheck, type CallCheckInput, type Config, lookedUp, sameAsRecord, withinTotal } from 'countersign';
import { describe, expect, it } from 'vitest';
import { replayPolicy } from '@app/reporting';
import { all, calls, handsTo, says } from '../support/fake-model.js';
import { customer, finance1, finance2, operator, person, reviewer, useRig } from './rig.js';
import { agent, looksUp, refundOf, refunds, REVIEW_REFUNDS, Shop } from './shop.js';

const rig = useRig();
const LOOKUP = { by: 'lookup', key: 'order' };
const total = withinTotal({ ...LOOKUP, amount: 'amount', total: 'total' });
const CLEAN = { name: 'clean', tool: 'refund', when: 'size(findings) == 0', action: 'allow' } as const;

function desk(checks: CallCheck[], policy: Config['policy'] = [CLEAN, REVIEW_REFUNDS]) {
  const shop = new Shop();
  shop.behaviour.lookup = () => JSON.stringify({ total: 100, usual: 40 });
  rig.model.otherwise = says('Fine.');
  return { shop, config: { agent: shop.billing(), tools: { refund: { checks } }, policy } };
}

describe('a check', () => {
  it('gets the tool calls and the messages so far, and can change neither the call nor them', async () => {
    const seen: CallCheckInput[] = [];
    const spy = (name: string): CallCheck => ({
      name,
      check(input) {
        seen.push(structuredClone(input));
        Object.assign(input.args, { amount: 999 });
        input.calls.length = 0;
        return true;
      },
    });
    const { shop, config } = desk([spy('one'), spy('two')]);
    rig.model.will(handsTo('Billing'), all(says('One moment.'), looksUp(), refunds(40), refunds(41)));
    await rig.start(
      { ...config, agent: agent('Desk', { handoffs: [config.agent] }), context: () => ({ shop: 'ours' }) },
      'Refund me',
    );
    expect(seen[1]).toEqual({
      tool: 'refund',
      args: refundOf(40),
      calls: [{ tool: 'lookup', arguments: { order: 'A-1' }, outcome: 'ok', output: { total: 100, usual: 40 } }],
      messages: [
        { role: 'user', text: 'Refund me' },
        { role: 'assistant', text: 'One moment.' },
      ],
      facts: null,
      user: customer,
      context: { shop: 'ours' },
    });
    expect(shop.ran('refund')).toEqual([refundOf(40), refundOf(41)]);
  });

  it.each<[string, CallCheck['check'], string]>([
    ['throws', () => Promise.reject(new Error('No database.')), 'The check could not be made: No database.'],
    ['forgets to return', (() => undefined) as never, 'The call failed the check "odd".'],
    ['hangs', () => new Promise(() => {}), 'The check could not be made'],
  ])('that %s gives a finding', async (_name, check, message) => {
    const { config } = desk([{ name: 'odd', check }]);
    rig.model.will(refunds(40));
    const chat = await rig.start({ ...config, limits: { toolTimeout: '1s' } });
    expect((await chat.card()).findings).toEqual([{ check: 'odd', message: expect.stringContaining(message) }]);
  });

  it('runs again before an approved call, so a deny sees what has run since', async () => {
    const deny = {
      name: 'over',
      tool: 'refund',
      when: 'size(findings) > 0 && calls.exists(c, c.tool == "refund" && c.outcome == "ok")',
      action: 'deny',
    } as const;
    const { shop, config } = desk([total], [deny, REVIEW_REFUNDS]);
    rig.model.will(looksUp(), all(refunds(70), refunds(60)));
    const chat = await rig.start(config);
    expect((await chat.cards()).map(({ findings }) => findings?.length)).toEqual([0, 1]);
    await chat.decide('approve');
    await chat.decide('approve');
    expect([shop.ran('refund'), rig.model.lastSeen.includes('comes to 130')]).toEqual([[refundOf(70)], true]);
  });

  it.each<[string, CallCheck, number, string, string | undefined]>([
    ['lookedUp', lookedUp(LOOKUP), 40, 'B-2', 'The order B-2 was never looked up with lookup.'],
    ['lookedUp', lookedUp(LOOKUP), 40, 'A-1', undefined],
    ['withinTotal', total, 100, 'A-1', undefined],
    ['withinTotal', total, 100.01, 'A-1', 'The amount is 100.01, and the total that was read is 100.'],
    ['sameAsRecord', sameAsRecord({ ...LOOKUP, argument: 'amount', field: 'usual' }), 40, 'A-1', undefined],
    [
      'sameAsRecord',
      sameAsRecord({ ...LOOKUP, argument: 'amount', field: 'usual' }),
      41,
      'A-1',
      'The amount is 41, and the usual that was read is 40.',
    ],
  ])('%s, of those that are shipped (%#)', async (_name, check, amount, order, message) => {
    const { config } = desk([check], [REVIEW_REFUNDS]);
    rig.model.will(looksUp(), calls('refund', refundOf(amount, order)));
    expect((await (await rig.start(config)).card()).findings?.[0]?.message).toBe(message);
  });
});

it('a lookup after a refund does not make room for another', async () => {
  const { shop, config } = desk([total]);
  rig.model.will(looksUp(), refunds(70), looksUp(), refunds(60));
  const card = await (await rig.start(config)).card();
  expect([shop.ran('refund'), card.findings?.[0]?.message]).toEqual([
    [refundOf(70)],
    expect.stringContaining('to 130'),
  ]);
});

it('an edit does not lift what a check asked for, once a deploy has removed that check', async () => {
  const flagged = { ...REVIEW_REFUNDS, name: 'flagged', when: 'size(findings) > 0', approvals: 2 };
  const { shop, config } = desk([total], [flagged, REVIEW_REFUNDS]);
  rig.model.will(looksUp(), refunds(400));
  const chat = await rig.start(config);
  await rig.deploy({ ...config, tools: {} });
  const card = await chat.decide('approve', { arguments: refundOf(399) });
  expect([card.status, shop.ran('refund')]).toEqual(['pending', []]);
});

it('a finding that appears only before the run is on the record', async () => {
  let verdict: true | string = true;
  const { shop, config } = desk([{ name: 'late', check: () => verdict }], [REVIEW_REFUNDS]);
  rig.model.will(refunds(40));
  const chat = await rig.start(config);
  verdict = 'The account is frozen.';
  await chat.decide('approve');
  const gated = (await chat.events(operator)).flatMap(({ type, data }) =>
    type === 'call.gated' ? [data.findings] : [],
  );
  expect([gated, shop.ran('refund').length]).toEqual([[undefined, [{ check: 'late', message: verdict }]], 1]);
});

it('a condition that is a function sees the calls, with no check at all', async () => {
  const when = ({ calls: before }: { calls: unknown[] }) => before.length === 0;
  const { shop, config } = desk([], [{ name: 'blind', tool: 'refund', when, action: 'deny' }]);
  rig.model.will(refunds(40), refunds(41));
  await rig.start(config);
  expect(shop.ran('refund')).toEqual([refundOf(41)]);
});

it('a card keeps each edit, with its note and the votes that fell, and shows the customer none of it', async () => {
  const { config } = desk([total], [{ ...REVIEW_REFUNDS, approvals: 3, guidance: 'Mind the total.' }]);
  const preview = () => ({ links: [{ label: 'The order', url: 'https://shop.example/A-1' }] });
  rig.model.will(looksUp(), refunds(40));
  const chat = await rig.start({ ...config, tools: { refund: { checks: [total], preview } } });
  await chat.decide('approve', { by: finance1 });
  const card = await chat.decide('approve', { by: finance2, arguments: refundOf(400), note: 'Goodwill' });
  expect(card).toMatchObject({
    guidance: 'Mind the total.',
    preview: { links: [{ label: 'The order' }] },
    findings: [{ check: 'within-total' }],
    edits: [
      {
        by: { id: finance2.id },
        from: refundOf(40),
        to: refundOf(400),
        note: 'Goodwill',
        fallenVotes: [{ by: { id: finance1.id } }],
      },
    ],
  });
  const theirs = JSON.stringify([await rig.engine.approvals.get(customer, card.id), await chat.events(customer)]);
  expect(theirs).not.toMatch(/Mind|shop.example|within-total|Goodwill|finance/);
});

it('a retry that goes stale still says that the call may have run', async () => {
  const { shop, config } = desk([], [REVIEW_REFUNDS]);
  shop.behaviour.refund = () => Promise.reject(new Error('Reset.'));
  const preview = () => ({ facts: shop.effects.length });
  rig.model.will(refunds(40));
  const chat = await rig.start({ ...config, tools: { refund: { preview } } });
  await chat.decide('approve');
  await chat.decide('retry');
  expect((await chat.cards())[1]).toMatchObject({ status: 'stale', execution: { status: 'unknown' } });
});

it('`policy test` says what a new check would have flagged, as things stood then', async () => {
  const { config } = desk([], [REVIEW_REFUNDS]);
  rig.model.will(refunds(40), looksUp(), refunds(41));
  const chat = await rig.start(config);
  await chat.decide('reject');
  await chat.decide('approve');
  await rig.deploy(desk([lookedUp(LOOKUP)]).config);
  const { compiled, sessions, audit } = rig.engine;
  const { checked, changes } = await replayPolicy(compiled, {
    sessions: (query) => sessions.list(operator, query),
    session: (id) => sessions.get(operator, id),
    events: (id, query) => sessions.events(operator, id, query),
    calls: (query) => audit.calls(operator, query),
    workflows: (query) => rig.engine.monitoring.workflows(operator, query),
  });
  expect(checked.map(({ fate, findings }) => [fate, findings.length])).toEqual([
    ['rejected', 1],
    ['approved', 0],
  ]);
  expect(changes).toMatchObject([{ arguments: refundOf(41), after: { action: 'allow' } }]);
});

it('cards are found by customer, tool, reviewer, day and text, but not by their own customer', async () => {
  const { config } = desk([], [REVIEW_REFUNDS]);
  const kim = { ...person('kim', 'reviewer'), name: 'Kim Müller' };
  rig.model.will(refunds(77), says('Paid.'), refunds(12));
  await rig.deploy(config);
  const { id } = await (await (await rig.chat(kim)).say('Hi')).decide('approve');
  await (await rig.chat()).say('Hi');
  const found = async (query: object, viewer = operator) =>
    (await rig.engine.approvals.list(viewer, { limit: 10, ...query })).items.map((card) => card.id);
  const tomorrow = new Date(Date.now() + 86_400_000).toISOString();
  for (const query of [
    { userId: 'kim', tool: 'refund', to: tomorrow },
    { decidedBy: reviewer.id },
    { text: '$77 refund Reviewer' },
    { text: '$77.00' },
    { text: 'kim MÜL' },
    { text: ' “muller”,  77,00 € ' },
    { text: 'USD77' },
  ])
    expect(await found(query)).toEqual([id]);
  for (const query of [
    { from: tomorrow },
    { text: '%' },
    { text: '.*' },
    { text: '(\\' },
    { text: '$7' },
    { text: '$77.50' },
    { text: '1.077,00 €' },
    { tool: 'lookup' },
  ])
    expect(await found(query)).toEqual([]);
  expect([await found({ decidedBy: reviewer.id }, kim), await found({ text: '12' }, customer)]).toEqual([[], []]);
});
