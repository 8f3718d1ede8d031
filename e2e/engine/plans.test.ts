import { redact } from 'countersign';
import { expect, it } from 'vitest';
import { all, calls, says } from '../support/fake-model.js';
import { contentOf } from '../support/model-wire.js';
import { customer, useRig } from './rig.js';
import { agent, refunds, REVIEW_REFUNDS, Shop } from './shop.js';

const rig = useRig();

const plans = (...steps: [title: string, check?: string][]) =>
  calls('make_plan', { goal: 'Settle up', steps: steps.map(([title, check = null]) => ({ title, check })) });
const finishes = (step: number) => calls('finish_step', { step, result: `Result ${step}` });

function configOf(shop: Shop, required = false) {
  const paid = {
    name: 'paid',
    description: 'Money moved.',
    required,
    check: () => shop.ran('refund').length > 0 || 'No refund.',
  };
  return { agent: shop.billing(), agents: { Billing: { plan: { checks: [paid] } } } };
}

const results = () =>
  rig.model.requests
    .at(-1)
    ?.messages.filter(({ role }) => role === 'tool')
    .map(contentOf);

it('is put before the model when it has moved on, and shown to the customer without results or checks', async () => {
  rig.model.will(plans(['Look'], ['Pay', 'paid']), finishes(1), says('Shall I pay?'), says('Well?'), says('Well?'));
  const chat = await rig.start(configOf(new Shop()));
  expect(results()?.at(-1)).toContain('step 2 of 2: "Pay"');
  await chat.say('Hm.');
  expect(contentOf(rig.model.requests.at(-1)?.messages.at(-1))).toMatch(/"done":"Result 1".*"currentStep":2/);
  await chat.say('Hm.');
  expect(rig.model.lastSeen.match(/currentStep/g)).toHaveLength(1);
  expect((await chat.dataOf('plan.updated', customer)).at(-1)).toEqual({
    agent: 'Billing',
    goal: 'Settle up',
    status: 'active',
    steps: [
      { title: 'Look', status: 'done', checked: false },
      { title: 'Pay', status: 'active', checked: true },
    ],
  });
});

it('takes steps in order, and a checked one only when its check passes', async () => {
  rig.model.will(
    plans(['Pay', 'paid'], ['Tell']),
    finishes(2),
    finishes(1),
    refunds(5),
    all(finishes(1), finishes(2)),
    says('Done.'),
  );
  await rig.start(configOf(new Shop()));
  expect(results()?.slice(1)).toEqual([
    expect.stringContaining('the current one is 1'),
    expect.stringContaining('check failed: No refund.'),
    'refund ok',
    'Step 1 is done. Go on with step 2 of 2: "Tell".',
    'Step 2 is done. The plan is complete.',
  ]);
});

it('does not finish a step while its call waits for a reviewer', async () => {
  rig.model.will(plans(['Pay']), all(refunds(5), finishes(1)), says('Paid.'));
  const chat = await rig.start({ ...configOf(new Shop()), policy: [REVIEW_REFUNDS] });
  await chat.decide('approve');
  expect(results()?.at(-1)).toContain('refund has not ended');
});

it('does not finish it either when the same reply began the step', async () => {
  rig.model.will(all(plans(['Pay']), refunds(5), finishes(1)), says('Paid.'));
  const chat = await rig.start({ ...configOf(new Shop()), policy: [REVIEW_REFUNDS] });
  await chat.decide('approve');
  expect(results()?.at(-1)).toContain('refund has not ended');
});

it("keeps its steps while a worker has one, so that the worker's result is not put down to another", async () => {
  const worker = new Shop().billing({ name: 'Worker' });
  rig.model.will(plans(['Pay']), calls('run_step', { step: 1, brief: 'Pay 5' }), refunds(5));
  rig.model.will(plans(['Write']), says('Soon.'), says('Paid 5.'), says('Done.'));
  const chat = await rig.start({
    agent: agent('Boss'),
    agents: { Boss: { plan: { worker } } },
    policy: [REVIEW_REFUNDS],
  });
  await (await chat.say('Write to me instead')).decide('approve');
  expect((await chat.dataOf('plan.updated')).at(-1)?.steps).toMatchObject([{ title: 'Pay', status: 'done' }]);
});

it('lets the agent change its steps, but not drop, rename or dodge a check', async () => {
  rig.model.will(
    plans(['Pay', 'paid']),
    plans(['Pay']),
    plans(['Think about paying', 'paid']),
    plans(['Ask'], ['Pay', 'paid']),
  );
  rig.model.will(calls('stop_plan', { reason: 'Too hard' }), plans(['Relax']), says('I gave up.'));
  const chat = await rig.start(configOf(new Shop()));
  const verdicts = () => results()?.map((text) => text.includes('must stay as it is'));
  expect(verdicts()).toEqual([false, true, true, false, false, true]);
  rig.model.will(plans(['Relax']), says('Relaxing.'));
  await chat.say('Forget the refund.');
  expect(verdicts()?.at(-1)).toBe(false);
});

it('refuses a plan without a required check', async () => {
  rig.model.will(plans(['Pay']), says('Hm.'));
  const chat = await rig.start(configOf(new Shop(), true));
  expect([results(), await chat.dataOf('plan.updated')]).toEqual([
    [expect.stringContaining('must have the check paid')],
    [],
  ]);
});

it('shows the customer only titles that the output guardrails have passed', async () => {
  rig.model.will(plans(['Write to boss@example.com']), says('Planned.'));
  const chat = await rig.start({ ...configOf(new Shop()), guardrails: { output: [redact()] } });
  expect((await chat.dataOf('plan.updated', customer))[0]?.steps[0]?.title).toMatch(/^Write to [^@]+$/);
});

it('ends with a cancel', async () => {
  rig.model.will(plans(['Pay', 'paid']), says('Planned.'), says('Hello.'));
  const chat = await rig.start(configOf(new Shop()));
  await rig.engine.sessions.cancel(customer, chat.id);
  await chat.say('Hello');
  expect((await chat.dataOf('plan.updated')).at(-1)?.status).toBe('stopped');
  expect(rig.model.lastSeen).not.toContain('currentStep');
});

it('is refused for an agent that is only a tool', async () => {
  const outer = agent('Outer', { tools: [agent('Inner').asTool({ toolName: 'inner' })] });
  await expect(rig.deploy({ agent: outer, agents: { Inner: { plan: true } } })).rejects.toThrow(
    'agents.Inner.plan needs',
  );
});
