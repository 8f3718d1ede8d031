import { execFile } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { promisify } from 'node:util';
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { apiAt, socketAt } from '../../e2e/support/api.js';
import { Chat } from '../../e2e/support/customer-chat.js';
import { anyDatabase, scratchFolder } from '../../e2e/support/database.js';
import { calls, FakeModel, handsTo, says } from '../../e2e/support/fake-model.js';
import { png } from '../../e2e/support/sample-files.js';
import {
  type CommandOptions,
  type ServerProcess,
  startServerProcess,
  tokenFor,
} from '../../e2e/support/server-process.js';

const CONFIG = 'examples/desk/countersign.config.ts';
const REFUND = 'I want a refund of $40 on order 1001';

let options: CommandOptions;
let server: ServerProcess;

beforeAll(async () => {
  options = { database: await anyDatabase(), env: { SHOP_DIR: await scratchFolder() } };
  server = await startServerProcess(CONFIG, options);
});
afterAll(() => server.kill());

async function chatAs(user: string = randomUUID(), session?: string): Promise<Chat> {
  return Chat.open(server.url, await tokenFor(user), await tokenFor('reviewer', ['reviewer', 'operator']), session);
}

const finance = async (id: string) => apiAt(server.url, await tokenFor(id, ['reviewer', 'finance']));

it('finds its committed cases from the root of a clone, where `npm start` runs, and passes them', async () => {
  const operator = apiAt(server.url, await tokenFor('operator', ['operator']));
  const { id } = await operator.post('/v1/studies', { kind: 'eval' });
  await expect.poll(async () => (await operator.get(`/v1/studies/${id}`)).status).not.toBe('running');
  expect(await operator.get(`/v1/studies/${id}`)).toMatchObject({
    problem: null,
    evaluation: { cases: [{ id: 'refunds-what-was-asked' }, {}], passK: [{ value: 1 }, {}, { value: 1 }] },
  });
});

describe('the policy', () => {
  it('takes a refund from Triage to Billing to one card, which one reviewer approves', async () => {
    const chat = await chatAs();
    expect(await chat.say(REFUND)).toBe('');
    expect(await chat.events()).toContainEqual(
      expect.objectContaining({ type: 'handoff', data: expect.objectContaining({ from: 'Triage', to: 'Billing' }) }),
    );
    expect(await chat.cards()).toMatchObject([
      {
        action: 'review',
        rule: 'refund',
        findings: [{ check: 'reason-given' }],
        guidance: expect.stringContaining('photo'),
        arguments: { order: '1001', amount: 40 },
        preview: { summary: 'Refund $40 on order 1001 (Headphones, $240)', facts: { refundable: 240 } },
      },
    ]);
    expect(await chat.decide('approve')).toBe('Refunded $40 on order 1001.');
    expect(await chat.say('Where is order 1001?')).toContain('$40 refunded');
  });

  it('wants two people from finance for the second of two refunds of $900', async () => {
    const chat = await chatAs();
    await chat.say('Refund $900 on order 1003');
    await chat.decide('approve');
    await chat.say('Refund $900 on order 1003');
    expect(await chat.cards()).toMatchObject([{ rule: 'large-refund', roles: ['finance'], approvals: 2 }]);
    await expect(chat.decide('approve')).rejects.toThrow('403');
    expect(await chat.decide('approve', {}, await finance('first'))).toBe('');
    expect(await chat.decide('approve', {}, await finance('second'))).toBe('Refunded $900 on order 1003.');
  });

  it('does not let two chats split a large refund between them', async () => {
    const user = randomUUID();
    const [one, other] = [await chatAs(user), await chatAs(user)];
    for (const chat of [one, other]) await chat.say('Refund $900 on order 1003');
    await one.decide('approve');
    expect(await other.decide('approve')).toBe('');
    expect(await other.cards()).toMatchObject([{ rule: 'large-refund', preview: { facts: { refundedAfter: 1800 } } }]);
  });

  it.each(['Refund $20 on order 1004', 'Refund $500 on order 1001'])('denies "%s" with no card', async (text) => {
    const chat = await chatAs();
    expect(await chat.say(text)).toContain('our policy does not allow the refund');
    expect(await chat.cards()).toEqual([]);
  });

  it('has the customer confirm a change to an order', async () => {
    const chat = await chatAs();
    await chat.say('Send order 1002 to 5 Harbour Road');
    expect(await chat.cards()).toMatchObject([{ action: 'confirm', tool: 'change_address' }]);
    expect(await chat.decide('approve', {}, chat.customer)).toBe('Order 1002 will go to 5 Harbour Road.');
    await chat.say('Cancel order 1002');
    expect(await chat.decide('reject', {}, chat.customer)).toContain('You declined the cancellation of order 1002');
    await chat.say('Cancel order 1002');
    expect(await chat.decide('approve', {}, chat.customer)).toBe('Cancelled order 1002.');
  });

  it('lets a reviewer decide who reaches Accounts', async () => {
    const chat = await chatAs();
    await chat.say('Change my email to new@example.com');
    expect(await chat.cards()).toMatchObject([{ kind: 'handoff', target: 'Accounts' }]);
    expect(await chat.decide('reject')).toContain('A reviewer declined the transfer to Accounts');
    await chat.say('Change my email to new@example.com');
    await chat.decide('approve');
    expect(await chat.decide('approve', {}, chat.customer)).toBe('Your email address is now new@example.com.');
  });

  it('lists the session of a customer who asks for a person', async () => {
    const chat = await chatAs();
    expect(await chat.say('I want to talk to a person')).toContain('I have asked a member of staff');
    expect((await chat.staff.get('/v1/sessions?needsPerson=true')).items).toMatchObject([{ id: chat.id }]);
  });
});

describe('the demo model', () => {
  it('is named on the page', async () => {
    expect((await (await chatAs()).customer.get('/v1/site')).notice).toContain('demo model');
  });

  it('streams what to try to a lost customer', async () => {
    const chat = await chatAs('lost');
    const { socket, received, ask } = await socketAt(server.url, await tokenFor('lost'));
    onTestFinished(() => void socket.close());
    await ask('session:subscribe', { sessionId: chat.id });
    expect(await chat.say('What is this?')).toContain(REFUND);
    await expect.poll(() => received.delta.length).toBeGreaterThan(1);
  });

  it('asks for what is missing', async () => {
    const chat = await chatAs();
    expect(await chat.say('I want my money back')).toContain('Which order');
    expect(await chat.say('order 77')).toContain('There is no order 77');
    expect(await chat.say('1001')).toContain('How much');
    await chat.say('12.50');
    expect(await chat.decide('approve')).toBe('Refunded $12.50 on order 1001.');
    expect(await chat.say('Change the address of order 1002')).toContain('Where should order 1002 go?');
    await chat.say('12 Mill Lane');
    expect(await chat.cards()).toMatchObject([{ arguments: { order: '1002', address: '12 Mill Lane' } }]);
  });

  it.each([
    ['reject', { reason: 'No "proof".' }, /^A reviewer declined the refund of \$40.* The reason given: “No "proof".”$/],
    ['approve', { arguments: { order: '1001', amount: 25 } }, /^A reviewer changed your request. Refunded \$25 on/],
    ['respond', { result: 'We sent a voucher.' }, /^I have no receipt for the refund.*We sent a voucher.$/],
  ])('reports "%s" truthfully, at once or late', async (decision, more, report) => {
    const [prompt, late] = [await chatAs(), await chatAs()];
    await prompt.say(REFUND);
    expect(await prompt.decide(decision, more)).toMatch(report);
    await late.say(REFUND);
    expect(await late.say('Any news?')).toContain('It has not been done yet.');
    expect(await late.decide(decision, more)).toMatch(report);
  });

  it('opens no second card for a repeated request', async () => {
    const chat = await chatAs();
    await chat.say(REFUND);
    expect(await chat.say(REFUND)).toContain('I have already asked');
    expect(await chat.cards()).toHaveLength(1);
  });

  it('replaces a waiting refund on "make it 30 instead", even from another agent', async () => {
    const chat = await chatAs();
    await chat.say(REFUND);
    expect(await chat.say('Show my orders')).toContain('Order 1003: Laptop');
    await chat.say('make it 30 instead');
    expect(await chat.cards()).toMatchObject([{ arguments: { order: '1001', amount: 30 } }]);
    expect(await chat.decide('approve')).toMatch(/\$40 on order 1001 is withdrawn.\s+Refunded \$30 on order 1001.$/);
    expect(await chat.say('make it 20 instead')).toContain('no waiting request');
  });

  it('swaps a waiting request for one of another kind', async () => {
    const chat = await chatAs();
    await chat.say('Send order 1002 to 5 Harbour Road');
    await chat.say('Cancel it instead');
    expect(await chat.cards()).toMatchObject([{ tool: 'cancel_order', arguments: { order: '1002' } }]);
  });

  it('withdraws on "never mind"', async () => {
    const chat = await chatAs();
    await chat.say(REFUND);
    expect(await chat.say('Never mind')).toBe('The request for the refund of $40 on order 1001 is withdrawn.');
    expect(await chat.cards()).toEqual([]);
  });

  it('returns to the question behind a handoff that is approved late', async () => {
    const chat = await chatAs();
    await chat.say('What is the email on my account?');
    expect(await chat.say('Hello?')).toContain('still waiting for approval of the transfer to Accounts');
    expect(await chat.decide('approve')).toContain('Your email address is customer@example.com');
  });
});

describe('an order’s page', () => {
  async function backEnd(...words: string[]) {
    const env = { ...process.env, COUNTERSIGN_URL: server.url, COUNTERSIGN_TOKEN: await tokenFor('shop', ['service']) };
    await promisify(execFile)('node_modules/.bin/jiti', ['examples/desk/back-end.ts', ...words], { env });
  }

  it('saves the question of which order, and a photo reaches the reviewer', async () => {
    const token = await tokenFor('unlucky');
    const { id } = await apiAt(server.url, token).post('/v1/sessions', { entry: 'order', input: { order: '1001' } });
    const chat = await chatAs('unlucky', id);
    expect(await chat.say('It came broken, I want a refund')).toContain('Up to $240 is left on order 1001');
    const upload = { method: 'POST', headers: { authorization: `Bearer ${token}` }, body: new Uint8Array(png()) };
    const file = await (await fetch(`${server.url}/v1/sessions/${id}/files`, upload)).json();
    const answer = await chat.answerTo(() => chat.customer.post(`/v1/sessions/${id}/messages`, { fileIds: [file.id] }));
    expect(answer).toMatch(/^Thank you for the file.*How much/s);
    await chat.say('40');
    expect(await chat.cards()).toMatchObject([{ summary: 'A refund of $40 on order 1001' }]);
    expect((await chat.staff.request('GET', `/v1/files/${file.id}`)).status).toBe(200);
  });

  it('is where the shop speaks of a late parcel, which the carrier then finds', async () => {
    await backEnd('late', 'waiting', '1003');
    const { items } = await apiAt(server.url, await tokenFor('waiting')).get('/v1/sessions');
    const chat = await chatAs('waiting', items[0].id);
    await expect.poll(async () => JSON.stringify(await chat.events())).toContain('the parcel of order 1003 is late');
    expect(await chat.say('Trace it')).toBe('');
    expect(await chat.say('Any news?')).toContain('I do not have the outcome of the search');
    const callId = /back-end.ts traced (\w+)/.exec(server.stderr)?.[1] ?? '';
    expect(await chat.answerTo(() => backEnd('traced', callId, 'next door'))).toBe(
      'The carrier says that the parcel is next door.',
    );
  });
});

describe('a restart', () => {
  it('keeps the shop and an open card through kill -9', async () => {
    const before = await chatAs('returning');
    await before.say(REFUND);
    await before.decide('approve');
    await before.say('Refund $10 on order 1001');
    await server.kill();
    server = await startServerProcess(CONFIG, options);
    const after = await chatAs('returning', before.id);
    expect(await after.decide('approve')).toBe('Refunded $10 on order 1001.');
    expect(await after.say('Where is order 1001?')).toContain('$50 refunded');
  });

  it('with OPENAI_BASE_URL, puts the named model in place of the demo', async () => {
    const model = (await FakeModel.start()).will(handsTo('Orders'), calls('list_orders'), says('You have four.'));
    onTestFinished(() => model.close());
    await server.kill();
    const env = { ...options.env, OPENAI_BASE_URL: model.baseUrl, OPENAI_MODEL: 'local-model' };
    server = await startServerProcess(CONFIG, { ...options, env });
    const chat = await chatAs();
    expect(await chat.say('How many orders do I have?')).toBe('You have four.');
    expect(model.requests[0]?.model).toBe('local-model');
    expect(model.lastSeen).toContain('Headphones');
    expect((await chat.customer.get('/v1/site')).notice).toBeNull();
  });
});
