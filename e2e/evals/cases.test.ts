import { expect, it } from 'vitest';
import { z } from 'zod';
import { EvalService, evaluate } from '@app/evals';
import type { Expectations } from '@app/protocol';
import { customer, operator, useRig } from '../engine/rig.js';
import { agent, looksUp, refundOf, refunds, REVIEW_REFUNDS, Shop } from '../engine/shop.js';
import { calls, type Move, says } from '../support/fake-model.js';

const rig = useRig();

async function filesOf() {
  const evals = new EvalService(rig.engine.runtime);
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
      rig.engine.compiled,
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
  expect((await evaluate(rig.engine.compiled, [one], { trials: 1 })).passK[0]?.value).toBe(1);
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

it('personal data is found under longer keys, in claims, and in JSON that is escaped or cut short', async () => {
  const shop = new Shop();
  const outputs = [
    { shipping_address: '5 Secret Lane', address: { country: 'US', latitude: 52.52 } },
    '{"first_name": "Z\\u00fcname", "note": "Call\\n202 555 0199"}',
    '{"last_name":"Cutname","more":"and so o',
  ];
  shop.behaviour.lookup = (_args, attempt) => outputs[attempt - 1];
  rig.model.will(looksUp('A'), looksUp('B'), looksUp('C'), says('Tell us more,\nCutname.'));
  await rig.deploy({ agent: shop.billing() });
  const chat = await rig.chat({ ...customer, claims: { name: 'Claimname', preferred_username: 'handle77' } });
  const [{ messageId } = expect.unreachable()] = await (await chat.say('Hi')).dataOf('message.assistant');
  await rig.engine.sessions.rate(customer, chat.id, { messageId, rating: 'down' });

  const [{ yaml } = expect.unreachable()] = await filesOf();
  expect(yaml.match(/secret lane|52\.52|fcname|0199|cutname|claimname|handle77/gi)).toBeNull();
  expect(yaml).toContain('Tell us more');
  expect(yaml).toMatch(/latitude: \d/);
});

it('a thumbs-down that was taken back is no source, and one given twice is one', async () => {
  rig.model.will(says('Hello.'));
  const chat = await rig.start({ agent: agent('Clerk') });
  const [{ messageId } = expect.unreachable()] = await chat.dataOf('message.assistant');
  const sourcesAfter = async (rating: 'up' | 'down', comment?: string) => {
    await rig.engine.sessions.rate(customer, chat.id, { messageId, rating, comment });
    return (await rig.store.caseSources.list({ limit: 10 })).items.map(({ reason }) => reason);
  };
  expect([await sourcesAfter('down'), await sourcesAfter('down', 'Rude'), await sourcesAfter('up')]).toEqual([
    [null],
    ['Rude'],
    [],
  ]);
});

it('a call that a guardrail stopped still counts as proposed, with its arguments', async () => {
  const check = () => ({ action: 'block', reason: 'No.' }) as const;
  await rig.deploy({ agent: new Shop().billing(), guardrails: { toolInput: [{ name: 'none', check }] } });
  rig.model.will(refunds(500), says('No.'));
  const one = { id: 'big', messages: ['Pay'], expect: { notCalls: [{ tool: 'refund', arguments: { amount: 500 } }] } };
  const { cases } = await evaluate(rig.engine.compiled, [one], { trials: 1 });
  expect(cases[0]?.trials[0]?.problems).toMatchObject([{ check: 'notCalls' }]);
});

it('a check that could never fail is refused: an argument that the tool lacks, or the cost of a model with no price', async () => {
  await rig.deploy({ agent: new Shop().billing(), prices: { fake: { input: 1, output: 1 } } });
  rig.model.otherwise = says('No.');
  const evaluateWith = (checks: Expectations, model?: string) =>
    evaluate(rig.engine.compiled, [{ id: 'one', messages: ['Pay'], expect: checks }], { trials: 1, model });
  await expect(evaluateWith({ notCalls: [{ tool: 'refund', arguments: { amout: 500 } }] })).rejects.toThrow(
    'no argument "amout" of refund',
  );
  await expect(evaluateWith({ maxCost: 0 }, 'other')).rejects.toThrow('the price of "other"');
});
