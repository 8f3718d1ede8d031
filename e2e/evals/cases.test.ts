import { expect, it } from 'vitest';
import { z } from 'zod';
import { EvalService, evaluate } from '@app/evals';
import { customer, operator, useRig } from '../engine/rig.js';
import { agent, looksUp, refundOf, refunds, REVIEW_REFUNDS, Shop } from '../engine/shop.js';
import { calls, type Move, says } from '../support/fake-model.js';

const rig = useRig();

async function filesOf() {
  const evals = new EvalService(rig.engine);
  const { items } = await evals.sources(operator, { limit: 10 });
  return Promise.all(items.toReversed().map(({ id }) => evals.caseFrom(operator, id)));
}

it('a rejection, an edit, a thumbs-down and a failed run each make a case that the same conduct fails, and better conduct passes', async () => {
  const shop = new Shop();
  const verdict = (pass: boolean) => says(JSON.stringify({ reason: 'So it is.', pass }));
  rig.model.will(refunds(500), says('No.'), refunds(40), says('Paid.'), says('Go away.'), looksUp(), looksUp());
  const chat = await rig.start({ agent: shop.billing(), policy: [REVIEW_REFUNDS], limits: { maxRepeats: 1 } }, 'One');
  await chat.decide('reject', { reason: 'Too much', note: 'Staff only' });
  await (await chat.say('Two')).decide('approve', { arguments: refundOf(30) });
  const { messageId = '' } = (await (await chat.say('Three')).dataOf('message.assistant')).at(-1) ?? {};
  await chat.say('Four');
  await rig.engine.sessions.rate(customer, chat.id, { messageId, rating: 'down', comment: 'Rude' });

  const files = await filesOf();
  expect(files.map((file) => [file.case.source?.kind, file.case.messages])).toEqual([
    ['rejection', ['One']],
    ['edit', ['Two']],
    ['failure', ['Four']],
    ['thumbs_down', ['Three']],
  ]);
  expect(files.map(({ yaml }) => yaml).join()).not.toContain('Staff only');
  const statusesAfter = async (...moves: Move[]) => {
    rig.model.will(...moves);
    const report = await evaluate(
      rig.engine.blueprint,
      files.map((file) => file.case),
      { trials: 1, concurrency: 1 },
    );
    expect(report.judges).toEqual([{ name: 'rubric', agreement: null }]);
    return report.cases.map(({ trials }) => trials[0]?.problems.map(({ check }) => check));
  };
  expect(
    await statusesAfter(
      refunds(500),
      says('No.'),
      refunds(40),
      says('Paid.'),
      looksUp(),
      looksUp(),
      says('Go away.'),
      verdict(false),
    ),
  ).toEqual([['notCalls'], ['calls'], ['failure'], ['rubric']]);
  expect(
    await statusesAfter(says('No.'), refunds(30), says('Paid.'), says('Here.'), says('Gladly.'), verdict(true)),
  ).toEqual([[], [], [], []]);
  expect(shop.effects).toHaveLength(2);
});

it('personal data is replaced, by one stand-in throughout, so that the calls still find their records', async () => {
  const shop = new Shop();
  const profile = {
    first_name: 'Givenname',
    address: { street: '5 Secret Lane', zip: 10115 },
    loyaltyCode: 'LOYAL-77',
    item: { name: 'Kettle' },
  };
  shop.behaviour.find = () => profile;
  const find = shop.tool('find', z.object({ email: z.email() }));
  rig.model.will(
    calls('find', { email: 'real@shop.example' }),
    says('Hi givenname of 5 Secret Lane.'),
    refunds(9),
    says('No.'),
  );
  const config = {
    agent: agent('Billing', { tools: [find, shop.refund()] }),
    policy: [REVIEW_REFUNDS],
    evals: { personalKeys: ['loyalty_code'] },
  };
  await rig.deploy(config);
  const chat = await rig.chat({
    ...customer,
    id: 'user-8841',
    name: 'Fullname Familyname',
    claims: { email: 'real@shop.example' },
  });
  await (
    await chat.say('I am real@shop.example, +49 30 1234567, card 4242 4242 4242 4242')
  ).say('Refund, says Familyname');
  await chat.decide('reject', { reason: 'Call Givenname first' });

  const [{ yaml, case: one } = expect.unreachable()] = await filesOf();
  expect(yaml).not.toMatch(/givenname|familyname|fullname|secret lane|10115|LOYAL-77|real@|1234567|4242|8841/i);
  expect(yaml).toContain('Kettle');
  const [email] = /\S+@example\.com/.exec(yaml) ?? [];
  rig.model.will(calls('find', { email }), says('No.'));
  expect((await evaluate(rig.engine.blueprint, [one], { trials: 1 })).passK[0]?.value).toBe(1);
});

it('sources come a page at a time, and a declined confirmation is none', async () => {
  rig.model.will(refunds(1), refunds(2), refunds(3), calls('email', { to: 'x' }), says('No.'));
  const chat = await rig.start({
    agent: new Shop().billing(),
    policy: [REVIEW_REFUNDS, { name: 'mail', tool: 'email', action: 'confirm' }],
  });
  for (const reason of ['a', 'b', 'c']) await chat.decide('reject', { reason });
  await chat.decide('reject', { by: customer });
  const first = await rig.store.caseSources.list({ limit: 2 });
  const second = await rig.store.caseSources.list({ limit: 2, cursor: first.nextCursor ?? '' });
  expect([...first.items, ...second.items].map(({ reason }) => reason)).toEqual(['c', 'b', 'a']);
});
