import { askForPerson, type Config, type Guardrail } from 'countersign';
import { describe, expect, it } from 'vitest';
import { allItems, type SessionQuery, type User } from '@app/protocol';
import { calls, hangs, says } from '../support/fake-model.js';
import { type Chat, customer, operator, person, reviewer, useRig } from './rig.js';
import { agent, refunds, REVIEW_REFUNDS, Shop } from './shop.js';

const rig = useRig();
const colleague = person('colleague', 'operator');

const desk = (): Config => ({ agent: agent('Desk', { tools: [askForPerson()] }) });

async function asking(chat: Chat, reason = 'Wants a manager'): Promise<Chat> {
  rig.model.will(calls('ask_for_person', { reason }), says('I have asked.'));
  return chat.say('A person, please');
}

async function takenOver(by = operator): Promise<Chat> {
  const chat = await rig.chat();
  await rig.engine.takeovers.takeOver(by, chat.id);
  return chat;
}

async function idsOf(query: Partial<SessionQuery>, viewer: User = operator): Promise<string[]> {
  const read = (cursor?: string) => rig.engine.sessions.list(viewer, { limit: 100, ...query, cursor });
  return (await allItems(read)).map(({ id }) => id);
}

async function read(chat: Chat, by = operator, back = 0): Promise<boolean | undefined> {
  await rig.engine.takeovers.markRead(by, chat.id, { seq: ((await chat.events()).at(-1)?.seq ?? 0) - back });
  return (await chat.session()).wait?.unread;
}

describe('a wait for a person', () => {
  it('runs from the first request until an operator speaks, and again from the next message', async () => {
    await rig.deploy(desk());
    const chat = await asking(await rig.chat());
    const { wait, attention } = await chat.session();
    expect(wait).toEqual({ since: attention?.at, unread: true });
    expect(await read(chat)).toBe(false);
    await asking(chat, 'Still wants a manager');
    expect(await chat.session()).toMatchObject({ wait, attention: { reason: 'Still wants a manager' } });

    expect((await rig.engine.takeovers.takeOver(operator, chat.id)).wait).toEqual(wait);
    await rig.engine.takeovers.reply(operator, chat.id, { text: 'Here I am.' });
    expect(await chat.session()).toMatchObject({ wait: null, lastMessage: { role: 'operator', text: 'Here I am.' } });
    await chat.say('At last');
    const since = (await chat.events()).at(-1)?.at;
    await chat.say('x'.repeat(1000));
    expect(await chat.session()).toMatchObject({
      wait: { since, unread: true },
      lastMessage: { role: 'user', text: 'x'.repeat(200), unanswered: true },
    });
    expect((await rig.engine.takeovers.release(operator, chat.id, {})).wait).toBeNull();
  });

  it('stays unread after a look by a colleague, or one that ended before the last message', async () => {
    await rig.deploy(desk());
    const chat = await (await takenOver()).say('Hello?');
    expect([await read(chat, colleague), await read(chat, operator, 1), await read(chat)]).toEqual([true, true, false]);
  });

  it('is kept from the customer, who cannot order, filter or search by it', async () => {
    await rig.deploy(desk());
    const chat = await asking(await rig.chat(), 'Sounds fraudulent');
    const own = await rig.engine.sessions.get(customer, chat.id);
    expect(Object.keys(own).filter((key) => ['wait', 'lastMessage', 'attention'].includes(key))).toEqual([]);
    expect([await idsOf({ search: 'fraud' }), await idsOf({ search: 'fraud' }, customer)]).toEqual([[chat.id], []]);
    for (const query of [{ order: 'wait' }, { inbox: true }] as const)
      await expect(idsOf(query, customer)).rejects.toMatchObject({ code: 'forbidden' });
  });

  it('is shown for a session that an earlier release stored, and not for one that it handed back', async () => {
    await rig.deploy(desk());
    const [older, released] = [await asking(await rig.chat()), await (await takenOver()).say('Hello?')];
    const change = (set: string, { id }: Chat) =>
      rig.store.database.rows(`UPDATE countersign.sessions SET ${set} WHERE id = $1`, [id]);
    await change('wait = NULL', older);
    await change(`operator = NULL, status = 'idle'`, released);
    const { attention, ...session } = await older.session();
    expect(session).toMatchObject({ wait: { since: attention?.at }, lastMessage: { text: 'I have asked.' } });
    expect([await idsOf({ inbox: true }), (await released.session()).wait]).toEqual([[older.id], null]);
    expect((await rig.engine.takeovers.takeOver(operator, older.id)).wait?.since).toBe(attention?.at);
  });
});

describe('the list of sessions', () => {
  it('puts the longest wait first when asked, on pages of any size, and holds each operator’s inbox', async () => {
    await rig.deploy(desk());
    const [quiet, mine, needy] = [await rig.chat(), await takenOver(), await rig.chat()];
    const [theirs, answered] = [await takenOver(colleague), await takenOver()];
    await asking(needy);
    await mine.say('Hello?');
    await theirs.say('Hello?');
    const ids = (...chats: Chat[]) => chats.map(({ id }) => id);
    for (const limit of [1, 2, 3, 100])
      expect(await idsOf({ order: 'wait', limit })).toEqual(ids(needy, mine, theirs, answered, quiet));
    expect(await idsOf({})).toEqual(ids(answered, theirs, needy, mine, quiet));
    expect(await idsOf({ order: 'wait', inbox: true })).toEqual(ids(needy, mine));
    expect(await idsOf({ order: 'wait', inbox: true }, colleague)).toEqual(ids(needy, theirs));
    expect(await idsOf({ inbox: false })).toEqual(ids(answered, theirs, quiet));

    const { nextCursor } = await rig.engine.sessions.list(operator, { order: 'wait', limit: 2 });
    await rig.engine.takeovers.reply(operator, mine.id, { text: 'Yes?' });
    const next = await rig.engine.sessions.list(operator, { order: 'wait', limit: 1, cursor: nextCursor ?? '' });
    expect(next.items).toMatchObject([{ id: theirs.id }]);
  });

  it('finds a name, a user id, a session id or text with one search, which takes no word for a pattern', async () => {
    await rig.deploy(desk());
    rig.model.otherwise = says('Noted.');
    const ada = await (await rig.chat({ ...person('u-77'), name: 'Ada Lovelace' })).say('My lamp is 100% broken');
    const other = await (await rig.chat()).say('Another lamp');
    for (const search of ['LOVEL', 'u-77', ada.id, ada.id.slice(-10), 'broken', ' ada  lamp ', '%'])
      expect([search, await idsOf({ search })]).toEqual([search, [ada.id]]);
    expect(await idsOf({ search: 'lamp' })).toEqual([other.id, ada.id]);
    for (const search of ['ada another', 'ses', '_', "':x"]) expect(await idsOf({ search })).toEqual([]);
    expect(await idsOf({ search: 'lamp' }, customer)).toEqual([other.id]);
  });

  it('finds a name and a message whatever their accents, quotes and spaces', async () => {
    await rig.deploy(desk());
    rig.model.otherwise = says('Noted.');
    const { id } = await (await rig.chat({ ...person('u-1'), name: 'Jörg Müller' })).say('The “blue”  one\nisn’t here');
    await (await rig.chat()).say('The red one');
    for (const query of [{ search: 'muller, JORG ' }, { search: '"blue"' }, { text: `"blue" one isn't here ` }])
      expect([query, await idsOf(query)]).toEqual([query, [id]]);
    expect(await idsOf({ text: 'one blue' })).toEqual([]);
  });
});

it('lets only one of two operators take a session that both saw free', async () => {
  await rig.deploy(desk());
  const { takeovers } = rig.engine;
  const { id } = await rig.chat();
  const tries = await Promise.allSettled([operator, colleague].map((by) => takeovers.takeOver(by, id, { from: null })));
  expect(tries.map(({ status }) => status).sort()).toEqual(['fulfilled', 'rejected']);
  const [winner, loser] = tries[0]?.status === 'fulfilled' ? [operator, colleague] : [colleague, operator];
  await expect(takeovers.release(loser, id, { from: loser })).rejects.toMatchObject({ code: 'conflict' });
  expect((await takeovers.takeOver(loser, id, { from: winner })).operator?.id).toBe(loser.id);
});

describe('a release with `answer`', () => {
  async function release(chat: Chat, to?: string): Promise<string[]> {
    await rig.engine.takeovers.release(operator, chat.id, { answer: true, agent: to });
    return (await chat.settled()).replies();
  }

  it('has the chosen agent answer all that was said, once', async () => {
    await rig.deploy({ agent: agent('Desk', { handoffs: [agent('Accounts')] }) });
    const chat = await takenOver();
    await rig.engine.takeovers.reply(operator, chat.id, { text: 'Anything else?' });
    await (await chat.say('My bill')).say('It is too high');
    rig.model.will(says('Let us look.'));
    expect(await release(chat, 'Accounts')).toEqual(['Let us look.']);
    expect(rig.model.lastSeen).toMatch(/You are Accounts.*Anything else.*My bill.*It is too high/);
    expect(await release(chat)).toEqual(['Let us look.']);
  });

  it('answers a message whose answer the takeover cut off', async () => {
    await rig.deploy(desk());
    rig.model.will(hangs, says('It left on Monday.'));
    const chat = await rig.chat();
    await chat.send('Where is my parcel?');
    await expect.poll(() => rig.model.requests.length).toBe(1);
    expect(await rig.engine.takeovers.takeOver(operator, chat.id)).toMatchObject({
      wait: { since: expect.any(String) },
      lastMessage: { unanswered: true },
    });
    expect(await release(chat)).toEqual(['It left on Monday.']);
    expect(rig.model.lastSeen.match(/Where is my parcel/g)).toHaveLength(1);
  });

  it('gives one answer that also tells of the call that was held', async () => {
    const shop = new Shop();
    rig.model.will(refunds(40), says('It is paid.'));
    const chat = await rig.start({ agent: shop.billing(), policy: [REVIEW_REFUNDS] });
    await rig.engine.takeovers.takeOver(operator, chat.id);
    await chat.decide('approve', { by: reviewer });
    await chat.say('Is it paid?');
    expect([await release(chat), shop.ran('refund').length]).toEqual([['It is paid.'], 1]);
    expect(rig.model.lastSeen).toMatch(/refund ok.*Is it paid/);
  });

  it('calls no model if the operator has had the last word, or a guardrail stops the message', async () => {
    const rude: Guardrail = { name: 'rude', check: ({ text }) => ({ action: text === 'Rude' ? 'block' : 'pass' }) };
    await rig.deploy({ ...desk(), guardrails: { input: [rude] } });
    const chat = await (await takenOver()).say('Hello?');
    await rig.engine.takeovers.reply(operator, chat.id, { text: 'All done.' });
    await release(chat);
    await rig.engine.takeovers.takeOver(operator, chat.id);
    await release(await chat.say('Rude'));
    expect((await rig.engine.takeovers.takeOver(operator, chat.id)).lastMessage?.unanswered).toBe(false);
    await release(chat);
    expect([await chat.failures(), rig.model.requests]).toEqual([['guardrail'], []]);
  });
});

describe('the sessions of an operator who has left', () => {
  const leave = () => rig.engine.takeovers.followAccount({ ...operator, disabled: true });

  it('need a person again, once, and keep their approved calls held for whoever comes', async () => {
    const shop = new Shop();
    rig.model.will(refunds(40), says('Paid.'));
    const chat = await rig.start({ agent: shop.billing(), policy: [REVIEW_REFUNDS] });
    const theirs = await takenOver(colleague);
    await rig.engine.takeovers.takeOver(operator, chat.id);
    await chat.decide('approve');
    await Promise.all([leave(), leave()]);
    await leave();
    expect(await chat.dataOf('session.needs_person')).toMatchObject([{ cause: 'operator_left' }]);
    expect(await chat.dataOf('session.needs_person', customer)).toEqual([{}]);
    expect([await idsOf({ inbox: true }, colleague), shop.effects]).toEqual([[chat.id], []]);
    expect([await read(chat, colleague), (await theirs.session()).attention]).toEqual([false, null]);

    expect((await rig.engine.takeovers.takeOver(colleague, chat.id, { from: null })).attention).toBeNull();
    await rig.engine.takeovers.release(colleague, chat.id, {});
    await chat.settled();
    expect(shop.ran('refund')).toHaveLength(1);
  });

  it('can be taken again by that operator once they are back, or handed back by another', async () => {
    await rig.deploy(desk());
    const [one, other] = [await takenOver(), await takenOver()];
    await leave();
    await rig.engine.takeovers.takeOver(operator, one.id);
    await rig.engine.takeovers.release(colleague, other.id, {});
    expect(await idsOf({ needsPerson: true })).toEqual([]);
  });
});
