import { expect, it } from 'vitest';
import { calls, says } from '../support/fake-model.js';
import { customer, useRig } from './rig.js';
import { agent, looksUp, refundOf, refunds, REVIEW_REFUNDS, Shop } from './shop.js';

const rig = useRig();
const delegates = calls('billing', { input: 'Refund A-1' });

function managing(shop: Shop, options: object = {}, billingOptions: object = {}) {
  const billing = shop.billing(billingOptions).asTool({ toolName: 'billing', toolDescription: 'Billing', ...options });
  return { agent: agent('Manager', { tools: [billing] }), policy: [REVIEW_REFUNDS] };
}

it('pauses inside an agent tool, and resumes after a restart without repeating inner work', async () => {
  const shop = new Shop();
  rig.model.will(delegates, looksUp(), refunds(40), says('Inner: paid.'), says('All done.'));
  const chat = await rig.start(managing(shop));
  expect([await chat.card(), await chat.session()]).toMatchObject([
    { agent: 'Billing' },
    { agent: 'Manager', status: 'waiting' },
  ]);
  await rig.deploy(managing(shop));
  await chat.decide('approve');
  expect([shop.effects.map(({ tool }) => tool), await chat.replies()]).toEqual([['lookup', 'refund'], ['All done.']]);
  expect(rig.model.lastSeen).toContain('Inner: paid.');
  expect(rig.model.lastSeen).not.toContain('lookup ok');
  expect(await chat.dataOf('run.completed')).toHaveLength(1);
});

it('keeps the chat alive during an inner pause, and delivers the inner answer late', async () => {
  const shop = new Shop();
  rig.model.will(
    delegates,
    refunds(40),
    delegates,
    says('Still in review.'),
    says('Inner: paid.'),
    says('Now it is paid.'),
  );
  const chat = await rig.start(managing(shop));
  await chat.say('Any news?');
  await chat.decide('approve');
  expect([shop.ran('refund'), await chat.replies()]).toEqual([[refundOf(40)], ['Still in review.', 'Now it is paid.']]);
});

it('gates two levels down, and gates the agent tool itself', async () => {
  const shop = new Shop();
  const { agent: manager } = managing(shop);
  const director = agent('Director', { tools: [manager.asTool({ toolName: 'manager', needsApproval: true })] });
  rig.model.will(
    calls('manager', { input: 'Go' }),
    delegates,
    refunds(40),
    says('Third.'),
    says('Second.'),
    says('First.'),
  );
  const chat = await rig.start({ agent: director, policy: [REVIEW_REFUNDS] });
  await chat.decide('approve');
  await chat.decide('approve');
  expect([(await chat.cards()).map(({ tool }) => tool), await chat.replies()]).toEqual([
    ['manager', 'refund'],
    ['First.'],
  ]);
});

it('cancel withdraws an inner card and ends the inner run', async () => {
  const shop = new Shop();
  rig.model.will(delegates, refunds(40), says('Hello again.'));
  const chat = await rig.start(managing(shop));
  expect((await rig.engine.sessions.cancel(customer, chat.id)).status).toBe('idle');
  await chat.say('Hello');
  expect([shop.effects, await chat.outcomes()]).toEqual([[], ['error', 'withdrawn']]);
});

it('counts inner steps against the run', async () => {
  rig.model.will(delegates).otherwise = () => looksUp(`A-${rig.model.requests.length}`);
  const chat = await rig.start({ ...managing(new Shop()), limits: { maxSteps: 4 } });
  expect([await chat.failures(), rig.model.requests.length]).toEqual([['max_steps'], 4]);
});

it('tells the outer model when an inner guardrail trips', async () => {
  const inputGuardrails = [{ name: 'never', execute: async () => ({ tripwireTriggered: true, outputInfo: null }) }];
  rig.model.will(delegates, says('It would not.'));
  const chat = await rig.start(managing(new Shop(), {}, { inputGuardrails }));
  expect([await chat.failures(), rig.model.lastSeen]).toEqual([
    [],
    expect.stringContaining('stopped before it finished (guardrail)'),
  ]);
});

it('answers for a tool that listens to the inner stream', async () => {
  rig.model.will(delegates, says('Inner.'), says('Outer.'));
  const chat = await rig.start(managing(new Shop(), { onStream: () => undefined }));
  expect([await chat.outcomes(), rig.model.lastSeen]).toEqual([['ok'], expect.stringContaining('Inner.')]);
});
