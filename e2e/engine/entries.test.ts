import type { Config } from 'countersign';
import { describe, expect, it } from 'vitest';
import { z } from 'zod';
import { handsTo, says } from '../support/fake-model.js';
import { backEnd, type Chat, customer, latch, operator, person, useRig } from './rig.js';
import { agent, refunds, REVIEW_REFUNDS, Shop } from './shop.js';

const rig = useRig();

const stopping = (word: string) => ({
  name: word,
  execute: async ({ input }: { input: unknown }) => ({ tripwireTriggered: input === word, outputInfo: null }),
});

describe('an entry', () => {
  function shops(handoffs = [agent('Billing')]): Config {
    const instructions = ({ context }: { context: unknown }) => JSON.stringify(context);
    return {
      agent: agent('Desk', { inputGuardrails: [stopping('desk')] }),
      entries: {
        outlet: { agent: agent('Outlet', { instructions, handoffs, inputGuardrails: [stopping('outlet')] }) },
      },
      sessionInput: z.object({ order: z.string().optional(), page: z.string().default('home') }),
      context: ({ entry, input }) => ({ entry, input }),
    };
  }

  it('gives its agent the parsed input, and keeps its own guardrails after a handoff', async () => {
    rig.model.will(handsTo('Billing'), says('Hello.'), says('Fine.'));
    await rig.deploy(shops());
    const chat = await (await rig.chat(customer, { entry: 'outlet', input: { order: 'A7', admin: true } })).say('Hi');
    expect(rig.model.requests[0]?.messages[0]?.content).toBe('{"entry":"outlet","input":{"order":"A7","page":"home"}}');
    await (await chat.say('desk')).say('outlet');
    expect([await chat.replies(), await chat.failures()]).toEqual([['Hello.', 'Fine.'], ['guardrail']]);
  });

  it('takes its sessions back when their agent is gone', async () => {
    rig.model.will(handsTo('Billing'), says('Hello.'), says('Back.'));
    await rig.deploy(shops());
    const chat = await (await rig.chat(customer, { entry: 'outlet' })).say('Hi');
    await rig.deploy(shops([]));
    expect((await (await chat.say('Hello?')).session()).agent).toBe('Outlet');
  });

  it.each([
    [{ entry: 'constructor' }, 'entry'],
    [{ input: { order: 7 } }, 'input.order'],
  ])('refuses %j, and names the field', async (session, field) => {
    await rig.deploy(shops());
    await expect(rig.chat(customer, session)).rejects.toMatchObject({ code: 'invalid', details: { field } });
  });
});

it('one clientId gives a customer one session, however often it is sent at once', async () => {
  await rig.deploy({ agent: agent('Desk') });
  const { sessions } = rig.engine;
  const own = await Promise.all([1, 2, 3, 4].map(() => sessions.create(customer, { clientId: 'one' })));
  const others = [
    await sessions.create(person('other'), { clientId: 'one' }),
    await sessions.create(backEnd, { clientId: 'one' }, customer),
  ];
  expect(new Set(own.map(({ id }) => id)).size).toBe(1);
  expect(new Set([...own, ...others].map(({ id }) => id)).size).toBe(3);
});

describe('a signal', () => {
  const signal = (chat: Chat, name: string, data?: unknown) =>
    rig.engine.backEnd.signal(backEnd, chat.id, { name, data, clientId: name });

  it('is answered once, as data, passes no input guardrail, and is hidden from the customer', async () => {
    rig.model.will(says('Your parcel is late.'));
    await rig.deploy({
      agent: agent('Desk'),
      guardrails: { input: [{ name: 'all', check: () => ({ action: 'block', reason: 'No.' }) }] },
    });
    const chat = await rig.chat();
    await Promise.all([1, 2].map(() => signal(chat, 'late', { parcel: 'P-9' })));
    expect(await (await chat.settled()).replies()).toEqual(['Your parcel is late.']);
    expect(rig.model.lastSeen).toMatch(/not words of the customer.*P-9/);
    expect(JSON.stringify(await chat.events(customer))).not.toContain('P-9');
  });

  it('waits its turn, with others that came in a row', async () => {
    const [asked, held] = [latch(), latch()];
    rig.model.will(
      () => (asked.open(), { ...says('First.'), heldUntil: held.opened }),
      says('Two signals.'),
      says('Second.'),
    );
    await rig.deploy({ agent: agent('Desk') });
    const chat = await rig.chat();
    await chat.send('One');
    await asked.opened;
    await signal(chat, 'late');
    await signal(chat, 'later');
    await chat.send('Two');
    held.open();
    expect(await (await chat.settled()).replies()).toEqual(['First.', 'Two signals.', 'Second.']);
    expect(rig.model.lastSeen).toMatch(/First.*late.*later.*Two signals.*"Two"/);
  });

  it('lifts no rejection, and is named as the source of a value', async () => {
    rig.model.will(refunds(77), says('Declined.'), refunds(77), says('Still declined.'));
    await rig.deploy({ agent: new Shop().billing(), policy: [REVIEW_REFUNDS] });
    const chat = await rig.chat();
    await signal(chat, 'damaged', { amount: 77 });
    expect((await (await chat.settled()).card()).sources).toContainEqual(
      expect.objectContaining({ path: 'amount', origin: 'signal' }),
    );
    await chat.decide('reject');
    await signal(chat, 'reminder');
    expect([await (await chat.settled()).outcomes(), (await chat.cards()).length]).toEqual([
      ['rejected', 'rejected'],
      1,
    ]);
  });

  it('whose run fails at once is not tried for ever, and reaches the model later', async () => {
    await rig.deploy({ agent: agent('Desk'), context: () => Promise.reject(new Error('Down.')) });
    const chat = await rig.chat();
    await signal(chat, 'late');
    expect(await (await chat.settled()).failures()).toEqual(['internal']);
    rig.model.will(says('Hello.'));
    await rig.deploy({ agent: agent('Desk') });
    await chat.say('Hi');
    expect(rig.model.lastSeen).toMatch(/late.*Hi/);
  });

  it('calls no model during a takeover', async () => {
    await rig.deploy({ agent: agent('Desk') });
    const chat = await rig.chat();
    await rig.engine.takeovers.takeOver(operator, chat.id);
    await signal(chat, 'late');
    await chat.settled();
    expect([rig.model.requests, (await chat.dataOf('signal.received')).length]).toEqual([[], 1]);
  });
});

it('a session is unread from an answer until the customer has seen that far', async () => {
  rig.model.will(says('Hello.'));
  const chat = await rig.start({ agent: agent('Desk') });
  const seq = (await chat.events()).find(({ type }) => type === 'message.assistant')?.seq ?? 0;
  const unreadAfter = async (seen: number) => (
    await rig.engine.sessions.see(customer, chat.id, { seq: seen }),
    (await chat.session()).unread
  );
  expect([await unreadAfter(seq - 1), await unreadAfter(seq), await unreadAfter(0)]).toEqual([true, false, false]);
});
