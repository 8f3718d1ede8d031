import { type Agent } from '@openai/agents';
import { type Config, workflow } from 'countersign';
import { describe, expect, it } from 'vitest';
import { all, calls, handsTo, hangs, refuses, says } from '../support/fake-model.js';
import { customer, operator, useRig } from './rig.js';
import { agent, refundOf, refunds, REVIEW_REFUNDS, Shop } from './shop.js';

const rig = useRig();

const FAILS = refuses(400);
const helps = (name = 'helper') => calls(name, { input: 'Refund it' });
const holding = (inner: Agent, name: string, toolName: string, own: Agent['tools'] = []) =>
  agent(name, { tools: [inner.asTool({ toolName }), ...own] });

function paying(): Shop {
  const shop = new Shop();
  shop.behaviour.refund = (_args, attempt) => `Receipt ${attempt}`;
  return shop;
}

describe('an inner agent pays and then fails', () => {
  function desk(extra: Partial<Config> = {}) {
    const shop = paying();
    return { shop, config: { agent: holding(shop.billing(), 'Desk', 'helper', [shop.refund()]), ...extra } };
  }

  it('its caller is told what ran', async () => {
    rig.model.will(helps(), refunds(40), FAILS, says('It is paid.'));
    await rig.start(desk().config);
    expect(rig.model.lastSeen).toMatch(/did take effect.*refund.*A-1.*Receipt 1/);
  });

  it('a second inner agent gets the first result, after a deploy too, and needs no second approval', async () => {
    const { shop, config } = desk({ policy: [REVIEW_REFUNDS] });
    rig.model.will(helps(), refunds(40), FAILS, says('Sorry.'));
    const chat = await rig.start(config);
    await chat.decide('approve');
    await rig.deploy(config);
    rig.model.will(helps(), refunds(40), says('Paid.'), says('It is paid.'));
    await chat.say('Try again');
    expect([shop.ran('refund').length, (await chat.cards()).length]).toEqual([1, 1]);
    expect(JSON.stringify(rig.model.requests.at(-2))).toMatch(/Receipt 1.*not run now/);
  });

  it('so does a third, if the second fails too', async () => {
    const { shop, config } = desk({ limits: { maxRepeats: 5 } });
    rig.model.will(helps(), refunds(40), FAILS, helps(), refunds(40), FAILS);
    rig.model.will(helps(), refunds(40), says('Paid.'), says('It is paid.'));
    expect(await (await rig.start(config)).replies()).toEqual(['It is paid.']);
    expect(shop.ran('refund')).toHaveLength(1);
  });

  it('two that ask for it in one reply do not pay either', async () => {
    const { shop, config } = desk();
    rig.model.will(helps(), refunds(40), FAILS, helps(), all(refunds(40), refunds(40)), says('Paid.'), says('Done.'));
    await rig.start(config);
    expect(shop.ran('refund')).toHaveLength(1);
  });

  it('nor do two inner agents side by side', async () => {
    const { shop, config } = desk();
    rig.model.will(
      helps(),
      refunds(40),
      FAILS,
      all(calls('helper', { input: 'One' }), calls('helper', { input: 'Two' })),
    );
    rig.model.otherwise = ({ messages }) =>
      messages.some(({ role }) => role === 'tool') ? says('Paid.') : refunds(40);
    await rig.start(config);
    expect(shop.ran('refund')).toHaveLength(1);
  });

  it('the caller that asks for it itself is given the result, and pays only if it then asks again', async () => {
    const { shop, config } = desk({ limits: { maxRepeats: 5 } });
    rig.model.will(helps(), refunds(40), FAILS, refunds(40), says('It is paid.'));
    const chat = await rig.start(config);
    expect(shop.ran('refund')).toHaveLength(1);
    rig.model.will(refunds(40), says('Paid again.'));
    await chat.say('Pay it a second time');
    expect(shop.ran('refund')).toHaveLength(2);
  });

  it('another write runs, and so does the same one after an agent that finished', async () => {
    const { shop, config } = desk({ limits: { maxRepeats: 5 } });
    rig.model.will(helps(), refunds(40), FAILS, helps(), refunds(41), says('Paid.'), says('Done.'));
    const chat = await rig.start(config);
    rig.model.will(helps(), refunds(41), says('Paid.'), says('Done.'));
    await chat.say('Once more');
    expect(shop.ran('refund')).toEqual([refundOf(40), refundOf(41), refundOf(41)]);
  });

  it('a stop counts as a failure', async () => {
    const { shop, config } = desk();
    rig.model.will(helps(), refunds(40), hangs);
    await rig.deploy(config);
    const chat = await rig.chat();
    await chat.send('Hello');
    await expect.poll(() => rig.model.requests).toHaveLength(3);
    await rig.engine.sessions.stop(customer, chat.id);
    rig.model.will(helps(), refunds(40), says('Paid.'), says('It is paid.'));
    await (await chat.settled()).say('Go on');
    expect(shop.ran('refund')).toHaveLength(1);
    expect(rig.model.lastSeen).toMatch(/did take effect.*Receipt 1/);
  });
});

it('an agent that finished does not excuse the agent around it, which then fails', async () => {
  const shop = paying();
  const desk = holding(holding(shop.billing(), 'Middle', 'payer'), 'Desk', 'helper');
  const attempt = [helps(), helps('payer'), refunds(40), says('Paid.')];
  rig.model.will(...attempt, FAILS, ...attempt, says('Paid.'), says('It is paid.'));
  await rig.start({ agent: desk });
  expect(shop.ran('refund')).toHaveLength(1);
  expect(JSON.stringify(rig.model.requests[5])).toMatch(/did take effect.*Receipt 1/);
});

describe('a workflow pays and then fails', () => {
  function flow(shop: Shop) {
    return workflow({
      name: 'Flow',
      steps: { refund: shop.refund(), write: agent('Writer') },
      async run({ refund, write }) {
        const receipt = await refund(refundOf(40));
        return `${String(receipt)}: ${await write('Word it')}`;
      },
    });
  }

  it('the next attempt goes on from the first result, and a later one pays anew', async () => {
    const shop = paying();
    rig.model.will(handsTo('Flow'), FAILS);
    const chat = await rig.start({ agent: agent('Desk', { handoffs: [flow(shop)] }) });
    expect(await chat.failures()).toHaveLength(1);
    rig.model.will(handsTo('Flow'), says('Sent.'));
    await chat.say('Try again');
    expect(JSON.stringify(rig.model.requests.at(-2))).toContain('Receipt 1');
    expect([shop.ran('refund').length, await chat.replies()]).toEqual([1, ['Receipt 1: Sent.']]);
    rig.model.will(handsTo('Flow'), says('Sent.'));
    expect((await (await chat.say('And another')).replies()).at(-1)).toBe('Receipt 2: Sent.');
  });

  it('an operator’s release to another agent does not finish it', async () => {
    const shop = paying();
    const policy = [{ name: 'wording', tool: 'write', action: 'review' } as const];
    rig.model.will(handsTo('Flow'), handsTo('Flow'));
    const chat = await rig.start({ agent: agent('Desk', { handoffs: [flow(shop)] }), policy });
    await rig.engine.takeovers.takeOver(operator, chat.id);
    await rig.engine.takeovers.release(operator, chat.id, { agent: 'Desk' });
    await chat.say('Try again');
    expect([shop.ran('refund').length, (await chat.dataOf('workflow.started')).length]).toEqual([1, 2]);
  });

  it('inside a tool, its caller is told, and the next attempt does not pay', async () => {
    const shop = paying();
    rig.model.will(helps(), FAILS, helps(), says('Sent.'), says('It is paid.'));
    await rig.start({ agent: holding(flow(shop), 'Desk', 'helper') });
    expect(shop.ran('refund')).toHaveLength(1);
    expect(rig.model.lastSeen).toMatch(/did take effect.*Receipt 1: Sent/);
  });
});
