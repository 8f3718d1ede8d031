import { describe, expect, it } from 'vitest';
import { openWorkflows } from '@app/engine';
import { findGaps, findStranded } from '@app/reporting';
import { all, calls, says } from '../support/fake-model.js';
import { Bank } from '../support/mcp-bank.js';
import { customer, operator, useRig } from './rig.js';
import { agent, looksUp, Shop } from './shop.js';

const rig = useRig();

const configFor = (bank: Bank, more: object = {}, options: Parameters<Bank['client']>[0] = {}) => ({
  agent: new Shop().billing({ mcpServers: [bank.client(options)] }),
  mcp: { bank: { trusted: true } },
  ...more,
});
const running = async (transport: Bank['transport']) => (await Bank.on(transport)).start();
const state = async () => (await rig.engine.monitoring.graph(operator)).mcpServers[0];
const until = (status: string) => expect.poll(async () => (await state())?.status).toBe(status);
const offered = (index: number) =>
  JSON.stringify(rig.model.requests.at(index)?.tools?.filter((tool) => !JSON.stringify(tool).includes('withdraw')));

it('counts isError as a failure that is known, even when a guardrail holds or blocks its text', async () => {
  const bank = await running('sessions');
  const actions = ['pass', 'review', 'block'];
  const check = () => ({ action: actions.shift(), reason: 'Private.' });
  const declined = calls('pay', { how: 'decline' });
  rig.model.will(declined, says('1'), declined, says('2'), declined, says('3'));
  const chat = await rig.start(configFor(bank, { guardrails: { toolOutput: [{ name: 'private', check }] } }));
  await chat.decide('approve');
  expect(rig.model.lastSeen).toContain('Card declined.');
  await (await chat.say('Again')).decide('approve');
  await chat.decide('approve');
  await (await chat.say('Again')).decide('approve');

  const failed = { status: 'failed', outcome: 'error' };
  expect((await chat.cards()).map(({ execution }) => execution)).toEqual([failed, failed, failed, failed]);
  expect((await chat.dataOf('approval.executed')).map(({ outcome }) => outcome)).toEqual(['error', 'error', 'error']);
  expect((await rig.engine.monitoring.statistics(operator, {})).steps).toMatchObject({ succeeded: 0, failed: 3 });
});

describe.each(['stdio', 'sessions', 'stateless'] as const)('a server over %s', (transport) => {
  it('runs an approved call once after a restart, and never resends a write that its death cut off', async () => {
    const bank = await running(transport);
    rig.model.will(calls('pay'), calls('pay', { how: 'hang' }));
    const chat = await rig.start({ ...configFor(bank, {}, { timeout: 600_000 }), limits: { toolTimeout: '10m' } });
    await bank.set('reversed').kill();
    await bank.start();
    await chat.decide('approve');
    expect([bank.did, await chat.outcomes(), offered(1)]).toEqual([['pay'], ['ok', null], offered(0)]);

    const deciding = chat.decide('approve');
    await expect.poll(() => bank.did).toHaveLength(2);
    await bank.kill();
    await deciding;
    expect(await chat.card()).toMatchObject({ kind: 'unknown_outcome', why: expect.stringContaining('MCP server') });
    expect(bank.did).toEqual(['pay', 'pay']);
  });
});

describe.each(['stdio', 'sessions'] as const)('an outage over %s', (transport) => {
  it('leaves the chat alive and the tools as they were, and an approved call waits it out across a deploy', async () => {
    const bank = await running(transport);
    rig.model.will(calls('pay'), all(calls('balance'), looksUp()), says('It is down.'), says('Still.'), says('Paid.'));
    const chat = await rig.start(configFor(bank));
    await bank.stop();
    const { id } = await chat.decide('approve');
    const execution = async () => (await rig.engine.approvals.get(operator, id)).execution;
    expect([await execution(), (await chat.session()).status, await state()]).toMatchObject([
      { status: 'not_started', waitsFor: 'server' },
      'waiting',
      { status: 'down', tools: 3, problem: expect.any(String) },
    ]);
    await chat.say('Any news?');
    expect(await chat.outcomes()).toEqual([null, 'unavailable', 'ok']);
    expect(rig.model.lastSeen).toMatch(/It is approved, but has NOT been done.*Not run: the system behind/);

    await rig.deploy(configFor(bank));
    await chat.say('And now?');
    await bank.set('reversed').start();
    await expect.poll(() => chat.replies()).toEqual(['It is down.', 'Still.', 'Paid.']);
    expect([bank.did, (await execution()).status]).toEqual([['pay'], 'succeeded']);
    expect(new Set(rig.model.requests.map((_, index) => offered(index))).size).toBe(1);
    expect(await chat.dataOf('call.waiting', customer)).toEqual([]);
    expect(rig.logs.join()).toMatch(/An MCP server is down.*An MCP server is up/);
  });
});

describe('a session that the server has forgotten', () => {
  it('is made again when the call itself gets the 404, and a cancel voids a call that keeps getting one', async () => {
    const bank = (await running('sessions')).set('forgets');
    rig.model.will(calls('pay'), calls('pay', { how: 'decline' }));
    const chat = await rig.start(configFor(bank));
    await chat.decide('approve');
    expect([bank.did, await chat.outcomes()]).toEqual([['pay'], ['ok', null]]);

    bank.set('forgets', 'always');
    await rig.engine.takeovers.takeOver(operator, chat.id);
    await chat.decide('approve');
    await rig.engine.takeovers.release(operator, chat.id, {});
    await expect.poll(() => chat.dataOf('call.waiting')).not.toEqual([]);
    await rig.engine.sessions.cancel(customer, chat.id);
    await chat.settled();
    expect([bank.did, await chat.outcomes(), (await chat.session()).status]).toEqual([
      ['pay'],
      ['ok', 'cancelled'],
      'idle',
    ]);
  });

  it('is made again although the SDK caches the tools and hides the status, and staff never see the key', async () => {
    const bank = await running('sessions');
    const options = { name: undefined, query: '?key=s3cret', cacheToolsList: true };
    rig.model.will(calls('pay'), says('Paid.'));
    const chat = await rig.start(configFor(bank, { mcp: {} }, options));
    await bank.kill();
    await chat.decide('approve');
    expect(JSON.stringify([await state(), await chat.dataOf('call.waiting')])).not.toContain('s3cret');
    await bank.start();
    await expect.poll(() => chat.replies()).toEqual(['Paid.']);
    expect(bank.did).toEqual(['pay']);
  });
});

describe('a server that is down when the node starts', () => {
  it('has its rules, settings, holds and annotations bind once it answers', async () => {
    const bank = await Bank.on('sessions');
    const policy = [{ name: 'quiet', tool: 'note', when: 'has(args.how)', action: 'deny' }];
    rig.model.will(looksUp(), says('Found.'));
    const chat = await rig.start(configFor(bank, { policy, tools: { balance: { maxOutput: 7 } } }));
    await rig.engine.holds.put(operator, 'Billing.note', {});
    expect([await chat.replies(), await state(), findGaps(rig.engine.compiled)[0]]).toMatchObject([
      ['Found.'],
      { status: 'down', tools: null, problem: expect.stringContaining('ECONNREFUSED') },
      { subject: 'MCP server bank' },
    ]);
    expect(() => rig.engine.compiled.graph.mcp.requireListings()).toThrow('"bank" did not list its tools');

    await bank.start();
    await until('up');
    rig.model.will(all(calls('balance'), calls('note', { how: 'decline' }), calls('note')));
    await chat.say('Now?');
    expect([await chat.outcomes(), (await chat.card()).tool]).toEqual([['ok', 'ok', 'denied', null], 'note']);
    expect((await chat.dataOf('tool.finished')).at(-1)?.output).toContain('balance\n[Cut here');
  });

  it('stays down if a rule turns out to be misspelt, which at start-up is an error', async () => {
    const bank = await Bank.on('sessions');
    const misspelt = (tool: string) => configFor(bank, { policy: [{ name: 'never', tool, action: 'deny' }] });
    await expect(rig.deploy(misspelt('Other.note'))).rejects.toThrow('names "Other.note"');
    await rig.deploy(misspelt('notes'));
    expect(rig.engine.compiled.warnings).toEqual([expect.stringContaining('"notes", which cannot be checked')]);
    await bank.start();
    await expect
      .poll(state)
      .toMatchObject({ status: 'down', tools: null, problem: expect.stringContaining('"notes"') });
    await expect(rig.deploy(misspelt('notes'))).rejects.toThrow('names "notes"');
  });

  it('sends a call to review if a rule that fits no tool nearly names it', async () => {
    const bank = await Bank.on('sessions');
    rig.model.will(looksUp());
    const chat = await rig.start(configFor(bank, { policy: [{ name: 'never', tool: 'look_ups', action: 'deny' }] }));
    expect(await chat.card()).toMatchObject({ tool: 'lookup', why: expect.stringContaining('"look_ups"') });
  });

  it('lets the customer withdraw an approved call that waits for it', async () => {
    const bank = await running('sessions');
    rig.model.will(calls('pay'), says('Withdrawn.'));
    const chat = await rig.start(configFor(bank));
    await bank.kill();
    const { id } = await chat.decide('approve');
    expect((await rig.engine.approvals.withdraw(customer, id)).execution).toEqual({
      status: 'not_run',
      outcome: 'withdrawn',
    });
    expect(await (await chat.settled()).replies()).toEqual(['Withdrawn.']);
  });

  it('keeps an approved call although its tools were never stored, and doctor does not call that stranded', async () => {
    const bank = await running('sessions');
    rig.model.will(calls('pay'), says('Paid.'));
    const chat = await rig.start(configFor(bank));
    await bank.stop();
    await rig.store.database.rows('DELETE FROM countersign.settings');
    await rig.deploy(configFor(bank));
    await chat.decide('approve');
    const records = {
      sessions: async () => ({ items: [], nextCursor: null }),
      calls: rig.store.calls.list.bind(rig.store.calls),
      workflows: (query: { limit: number }) => openWorkflows(rig.store, query),
    };
    const levels = [];
    for await (const { level } of findStranded(rig.engine.compiled, records)) levels.push(level);
    expect(levels).toEqual(['warning']);
    await bank.start();
    await expect.poll(() => chat.replies()).toEqual(['Paid.']);
    expect(bank.did).toEqual(['pay']);
  });
});

it('does not send a call that was allowed on annotations which the server has since changed', async () => {
  const bank = await running('sessions');
  rig.model.will(calls('balance'), calls('balance'));
  await rig.deploy(configFor(bank));
  await bank.set('balance-writes').kill();
  await bank.start();
  const chat = await (await rig.chat()).say('Balance?');
  expect([bank.did, (await chat.card()).tool]).toEqual([[], 'balance']);
});

it('goes on without a server that is overloaded, and lets a write that it is busy with finish', async () => {
  const bank = await running('sessions');
  rig.model.will(calls('note', { how: 'hang' }), calls('balance'), says('Down.'), says('Noted.'));
  await rig.deploy(configFor(bank));
  const writer = await rig.chat();
  await writer.send('Note this');
  await expect.poll(() => bank.did).toEqual(['note']);
  bank.set('overloaded');
  const reader = await (await rig.chat()).say('Balance?');
  expect([await reader.outcomes(), (await state())?.status]).toEqual([['unavailable'], 'down']);
  bank.set('go');
  expect([await (await writer.settled()).outcomes(), bank.did]).toEqual([['ok'], ['note']]);
});

it("keeps to a server's toolFilter and the agent's prefixed names, which rules then use", async () => {
  const bank = await running('stateless');
  const toolFilter = async (context: { agent: { name: string } }, { name }: { name: string }) =>
    context.agent.name === 'Teller' && name !== 'pay';
  const mcpConfig = { includeServerInToolNames: true };
  rig.model.will(all(calls('mcp_bank__balance'), calls('mcp_bank__note'), calls('mcp_bank__pay')), says('Done.'));
  const chat = await rig.start({
    ...configFor(bank, { policy: [{ name: 'quiet', tool: 'mcp_bank__note', action: 'deny' }] }),
    agent: agent('Teller', { mcpServers: [bank.client({ toolFilter })], mcpConfig }),
  });
  expect([await chat.outcomes(), bank.did]).toEqual([['ok', 'denied', 'invalid'], ['balance']]);
});

it('reads again from a new process when the last died in a read, aborts one at a stop, and leaves none behind', async () => {
  const bank = await running('stdio');
  const inner = agent('Clerk', { mcpServers: [bank.client()] });
  rig.model.will(calls('clerk', { input: 'Balance?' }), calls('balance', { how: 'hang' }));
  await rig.deploy(configFor(bank, { agent: agent('Desk', { tools: [inner.asTool({ toolName: 'clerk' })] }) }));
  const chat = await rig.chat();
  await chat.send('Balance?');
  await expect.poll(() => bank.did).toEqual(['balance']);
  await bank.kill();
  await expect.poll(() => bank.did).toEqual(['balance', 'balance']);
  expect((await rig.engine.sessions.stop(customer, chat.id)).status).toBe('idle');
  await expect.poll(() => bank.did).toEqual(['balance', 'balance', 'aborted']);
  expect([await chat.outcomes(), bank.alive.length]).toEqual([['error', 'stopped'], 1]);
  await rig.halt();
  expect(bank.alive).toEqual([]);
});
