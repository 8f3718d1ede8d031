import { randomUUID } from 'node:crypto';
import { handoff } from '@openai/agents';
import { workflow } from 'countersign';
import { describe, expect, it } from 'vitest';
import { z } from 'zod';
import { all, calls, handsTo, says } from '../support/fake-model.js';
import { type Chat, reviewer, useRig } from './rig.js';
import { agent, Shop } from './shop.js';

const rig = useRig();
const ID = '7300000000000000123';

describe('a number that cannot be held', () => {
  it('goes back to the model, and reaches no card, tool or handoff', async () => {
    const shop = new Shop();
    const open = { type: 'object', properties: {}, required: [], additionalProperties: true };
    const tools = [
      shop.tool('close_ticket', z.object({ id: z.number() }), { needsApproval: true }),
      shop.tool('coerces', z.object({ id: z.coerce.number() })),
      shop.tool('takes_any', open, { strict: false }),
    ];
    const typed = handoff(agent('Tickets'), { inputType: z.object({ id: z.number() }), onHandoff: () => {} });
    rig.model.will(
      all(
        calls('close_ticket', `{"id":${ID}}`),
        calls('coerces', { id: ID }),
        calls('takes_any', '{"rates":[1,0.1234567890123456789]}'),
        calls('takes_any', '{"size":1e400}'),
        handsTo('Tickets', `{"id":${ID}}`),
      ),
      says('Sorry.'),
    );
    const chat = await rig.start({ agent: agent('Desk', { tools, handoffs: [typed] }) });
    expect(await chat.outcomes()).toEqual(Array(5).fill('invalid'));
    expect([shop.effects, await chat.cards()]).toEqual([[], []]);
    for (const named of [`id: the number ${ID}`, 'rates.1: the number 0.1234567890123456789', 'size: the number 1e400'])
      expect(rig.model.lastSeen).toContain(`${named} cannot be held exactly`);
    expect(rig.model.lastSeen).toContain(`{\\"id\\":${ID}}`);
  });

  it('is exact as a string, as a bigint in an output, and harmless in a field that the schema drops', async () => {
    const shop = new Shop();
    shop.behaviour.close = ({ id }) => ({ closed: BigInt(String(id)) });
    const close = shop.tool('close', z.object({ id: z.string() }), { needsApproval: true });
    rig.model.will(calls('close', `{"id":"${ID}","trace":${ID}}`), says('Closed.'));
    const chat = await rig.start({ agent: agent('Desk', { tools: [close] }) });
    expect((await chat.decide('approve')).arguments).toEqual({ id: ID });
    expect(shop.ran('close')).toEqual([{ id: ID }]);
    expect(rig.model.lastSeen).toContain(`{\\"closed\\":\\"${ID}\\"}`);
  });

  it("reaches the model as it is from a tool's text that passes its output schema", async () => {
    const shop = new Shop();
    shop.behaviour.lookup = () => `{"ticket":${ID}}`;
    rig.model.will(calls('lookup', { order: 'A-1' }), says('Found.'));
    await rig.start({ agent: shop.billing(), tools: { lookup: { output: z.object({ ticket: z.number() }) } } });
    expect(rig.model.lastSeen).toContain(`{\\"ticket\\":${ID}}`);
  });

  it('sends a typed answer back, so that a workflow does not act on another id', async () => {
    const reader = agent('Reader', { outputType: z.object({ id: z.union([z.number(), z.string()]) }) as never });
    const flow = workflow({ name: 'Flow', steps: { reader }, run: (steps) => steps.reader('Which ticket?') });
    rig.model.will(says(`{"id":${ID}}`), says(`{"id":"${ID}"}`));
    expect(await (await rig.start({ agent: flow })).replies()).toEqual([`{"id":"${ID}"}`]);
    expect(rig.model.lastSeen).toContain('cannot be held exactly');
  });
});

describe('an edit of arguments that the schema transforms', () => {
  const digits = z.string().transform(Number).pipe(z.number());
  const parameters = z.object({
    price: digits,
    tip: z.number().overwrite((dollars) => dollars * 100),
    parts: z.array(digits),
    key: z.string().default(randomUUID),
    memo: z.string(),
  });
  const WRITTEN = { price: '12.50', tip: 2, parts: ['1', '2'], memo: 'old' };

  async function paused(): Promise<{ chat: Chat; shop: Shop; shown: Record<string, unknown> }> {
    const shop = new Shop();
    rig.model.will(calls('pay', WRITTEN), says('Paid.'));
    const tools = [shop.tool('pay', parameters, { needsApproval: true })];
    const chat = await rig.start({ agent: agent('Desk', { tools }) });
    return { chat, shop, shown: (await chat.card()).arguments ?? {} };
  }

  it('starts from what the model wrote, and runs at once when only another field changed', async () => {
    const { chat, shop, shown } = await paused();
    const written = await rig.engine.approvals.written(reviewer, (await chat.card()).id);
    expect(written.arguments).toEqual({ ...WRITTEN, key: shown.key });
    await chat.decide('approve', { arguments: { ...written.arguments, memo: 'new' }, asWritten: true });
    expect(shop.ran('pay')).toEqual([{ price: 12.5, tip: 200, parts: [1, 2], key: shown.key, memo: 'new' }]);
  });

  it("can be made on the card's own arguments, which are not transformed twice", async () => {
    const { chat, shop, shown } = await paused();
    const wrong = chat.decide('approve', { arguments: { ...shown, memo: 7 } });
    await expect(wrong).rejects.toThrow(/^arguments: memo: [^;]+$/);
    await chat.decide('approve', { arguments: { ...shown, parts: [2], memo: 'new' } });
    expect(shop.ran('pay')).toEqual([{ ...shown, parts: [2], memo: 'new' }]);
  });

  it('shows the editor what a changed value becomes before they vote on it', async () => {
    const { chat, shop } = await paused();
    const edited = await chat.decide('approve', { arguments: { ...WRITTEN, tip: 200 }, asWritten: true });
    expect(edited).toMatchObject({ status: 'pending', votes: [], arguments: { price: 12.5, tip: 20_000 } });
    await chat.decide('approve');
    expect(shop.ran('pay')).toEqual([edited.arguments]);
  });
});

describe('agents whose names give one handoff tool', () => {
  const [returns, delivery] = [agent('返品'), agent('配送')];
  const TO_DELIVERY = 'transfer_to____a662b954';

  it('each get their own, whatever their order and whichever is enabled', async () => {
    rig.model.will(calls(TO_DELIVERY), says('On its way.'));
    const chat = await rig.start({ agent: agent('Desk', { handoffs: [delivery, returns, agent('Billing')] }) });
    expect(JSON.stringify(rig.model.requests[0]).match(/transfer_to_\w+/g)).toEqual([
      TO_DELIVERY,
      'transfer_to____b6ab925f',
      'transfer_to_Billing',
    ]);
    expect((await chat.session()).agent).toBe('配送');

    rig.model.will(calls(TO_DELIVERY), says('On its way.'));
    const handoffs = [handoff(returns, { isEnabled: false }), delivery];
    expect((await (await rig.start({ agent: agent('Desk', { handoffs }) })).session()).agent).toBe('配送');
  });

  it('keep a card that was opened under the shared name', async () => {
    const policy = [{ name: 'delivery', handoff: '配送', action: 'review' as const }];
    rig.model.will(handsTo('__'), says('On its way.'));
    const chat = await rig.start({ agent: agent('Desk', { handoffs: [delivery] }), policy });
    await rig.deploy({ agent: agent('Desk', { handoffs: [delivery, returns] }), policy });
    await chat.decide('approve');
    expect((await chat.session()).agent).toBe('配送');
  });

  it('can both be steps of a workflow', async () => {
    const steps = { back: handoff(returns), out: handoff(delivery) };
    rig.model.will(says('Send it back.'));
    const chat = await rig.start({ agent: workflow({ name: 'Flow', steps, run: ({ back }) => back() }) });
    expect((await chat.session()).agent).toBe('返品');
  });
});
