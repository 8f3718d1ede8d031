import { type Config, screen } from 'countersign';
import { describe, expect, it } from 'vitest';
import { all, calls, hangs, type Move, refuses, type Reply, says } from '../support/fake-model.js';
import { contentOf } from '../support/model-wire.js';
import { type Chat, customer, latch, reviewer, useRig } from './rig.js';
import { agent, looksUp, refunds, REVIEW_REFUNDS, Shop } from './shop.js';

const rig = useRig();

const AWAY = refuses(503, { 'retry-after': '1800' });

const delayed = (chat: Chat) => expect.poll(() => chat.dataOf('run.delayed')).toHaveLength(1);

async function sending(config: Config): Promise<Chat> {
  await rig.deploy(config);
  const chat = await rig.chat();
  await chat.send('Hello');
  return chat;
}

async function approve(chat: Chat) {
  const { id, digest } = await chat.card();
  await rig.engine.approvals.decide(reviewer, id, { decision: 'approve', digest: digest ?? '' });
}

const activeJobs = () => rig.store.database.rows(`SELECT id FROM countersign_jobs.job WHERE state = 'active'`);

describe('a provider that is out of reach', () => {
  it('delays the answer to a paid refund, across a deploy, and says so', async () => {
    const shop = new Shop();
    const config = { agent: shop.billing(), policy: [REVIEW_REFUNDS] };
    rig.model.will(refunds(40)).otherwise = refuses(503);
    const chat = await rig.start(config);
    await approve(chat);
    await delayed(chat);
    expect([await chat.dataOf('run.delayed', customer), (await chat.session()).status]).toEqual([[{}], 'running']);
    await rig.deploy(config);
    rig.model.will(looksUp()).otherwise = says('It is paid.');
    await chat.settled();
    expect([await chat.replies(), await chat.failures(), shop.ran('refund').length]).toEqual([['It is paid.'], [], 1]);
    expect(await chat.dataOf('run.resumed')).toHaveLength(1);
  });

  it('holds no job, no shutdown and no approved call, however long it asks us to wait', async () => {
    const shop = new Shop();
    const config = { agent: shop.billing(), policy: [REVIEW_REFUNDS] };
    rig.model.will(refunds(40), AWAY);
    const chat = await rig.start(config);
    await chat.send('Any news?');
    await delayed(chat);
    await expect.poll(activeJobs).toEqual([]);
    await rig.deploy(config);
    await approve(chat);
    await expect.poll(() => chat.outcomes()).toEqual(['ok']);
    expect(rig.model.requests).toHaveLength(2);
  });

  it('can be stopped, and the next message is tried at once', async () => {
    rig.model.will(AWAY, says('Here.'));
    const chat = await sending({ agent: agent('Desk') });
    await delayed(chat);
    await rig.engine.sessions.stop(customer, chat.id);
    expect(await (await (await chat.settled()).say('Hello?')).replies()).toEqual(['Here.']);
  });

  it('keeps a message that comes in the meantime, and answers it', async () => {
    rig.model.will(refuses(503, { 'retry-after': '6' })).otherwise = says('Here.');
    const chat = await sending({ agent: agent('Desk') });
    await delayed(chat);
    await chat.say('And my parcel?');
    expect([rig.model.lastSeen.includes('And my parcel?'), await chat.failures()]).toEqual([true, []]);
  });

  it.each([
    ['only fails the run', [], undefined],
    ['asks for a person if a write has run', [refunds(40)], 'run_failed'],
  ])('past the time that the config sets, %s', async (_name, before, code) => {
    rig.model.will(...before).otherwise = AWAY;
    const chat = await rig.start({ agent: new Shop().billing(), provider: { giveUpAfter: '1s' } });
    expect(await chat.failures()).toEqual(['model_error']);
    expect((await chat.dataOf('session.needs_person'))[0]?.cause).toBe(code);
  });

  it('asks for a person too if the write ran in a run that the customer’s next message ended', async () => {
    rig.model.will(all(refunds(40), calls('email', { to: 'a' }))).otherwise = AWAY;
    const policy = [{ name: 'emails', tool: 'email', action: 'review' } as const];
    const chat = await rig.start({ agent: new Shop().billing(), provider: { giveUpAfter: '1s' }, policy });
    expect(await (await chat.say('Any news?')).dataOf('session.needs_person')).toHaveLength(1);
  });

  it('gets one last attempt at that time', async () => {
    rig.model.will(...Array.from({ length: 4 }, () => refuses(503)), says('Here.'));
    const chat = await rig.start({ agent: agent('Desk'), provider: { giveUpAfter: '4s' } });
    expect(await chat.replies()).toEqual(['Here.']);
  });

  it('gives way to the model that a deploy brings', async () => {
    rig.model.will(AWAY, says('Here.'));
    const chat = await sending({ agent: agent('Desk'), provider: { giveUpAfter: '3s' } });
    await delayed(chat);
    await rig.deploy({ agent: agent('Desk'), provider: { model: 'another' } });
    expect(await (await chat.settled()).replies()).toEqual(['Here.']);
  });

  it('says that the delay is over when an inner agent answers', async () => {
    rig.model.will(calls('helper', { input: 'Go' }), refuses(503, { 'retry-after': '6' })).otherwise = says('Done.');
    const chat = await rig.start({ agent: agent('Desk', { tools: [agent('Inner').asTool({ toolName: 'helper' })] }) });
    expect(await chat.dataOf('run.resumed')).toHaveLength(1);
  });

  it('is not what a bug in an agent’s own model is taken for', async () => {
    const broken = () => {
      throw new TypeError('x is not a function');
    };
    const chat = await rig.start({
      agent: agent('Desk', { model: { getResponse: broken, getStreamedResponse: broken } }),
    });
    expect([await chat.failures(), await chat.dataOf('run.delayed')]).toEqual([['model_error'], []]);
  });

  it('fires agent_start once, however often the step is tried', async () => {
    const [desk, starts] = [agent('Desk'), [] as string[]];
    desk.on('agent_start', (_context, { name }) => void starts.push(name));
    rig.model.will(refuses(503), refuses(503), says('Here.'));
    await rig.start({ agent: desk });
    expect(starts).toEqual(['Desk']);
  });
});

describe('a guardrail’s model that is out of reach', () => {
  /** The guardrail's model asks for a wait once, as soon as `judge.isDown` is set. */
  function judging(...replies: Reply[]) {
    const judge = { isDown: false };
    rig.model.otherwise = ({ messages }, response) => {
      if (contentOf(messages[0]).includes('You are Billing')) return replies.shift();
      if (!judge.isDown) return says('{"reason":"Fine.","pass":true}');
      judge.isDown = false;
      return void response.writeHead(503, { 'retry-after': '6' }).end();
    };
    return judge;
  }

  it('holds the answer, which is not asked for again', async () => {
    judging(says('Here.')).isDown = true;
    const chat = await rig.start({
      agent: agent('Billing'),
      guardrails: { output: [screen()] },
      limits: { maxSteps: 1 },
    });
    expect([await chat.replies(), (await chat.dataOf('run.delayed')).length]).toEqual([['Here.'], 1]);
  });

  it('keeps the approval of a call whose run has ended', async () => {
    const [shop, judge] = [new Shop(), judging(refunds(40), says('It is waiting.'), says('Paid.'))];
    const config = { agent: shop.billing(), guardrails: { toolInput: [screen()] }, policy: [REVIEW_REFUNDS] };
    const chat = await (await rig.start(config)).say('Any news?');
    judge.isDown = true;
    await chat.decide('approve');
    expect([judge.isDown, shop.effects.length, (await chat.cards()).length]).toEqual([false, 1, 1]);
  });
});

describe('provider.maxConcurrent', () => {
  it('keeps calls in flight to that many, and answers everyone', async () => {
    const [gate, flights] = [latch(), { now: 0, most: 0 }];
    const slow: Move = async () => {
      flights.most = Math.max(flights.most, (flights.now += 1));
      await gate.opened;
      flights.now -= 1;
      return says('Here.');
    };
    rig.model.otherwise = slow;
    await rig.deploy({ agent: agent('Desk'), provider: { maxConcurrent: 2 } });
    const chats = await Promise.all([1, 2, 3, 4, 5].map(() => rig.chat()));
    for (const chat of chats) await chat.send('Hello');
    await expect.poll(async () => [(await activeJobs()).length, flights.now]).toEqual([5, 2]);
    gate.open();
    for (const chat of chats) expect(await (await chat.settled()).replies()).toEqual(['Here.']);
    expect(flights.most).toBe(2);
  });

  it('loses no place to a run that is stopped, in flight or in line', async () => {
    rig.model.will(hangs, says('Here.'));
    const first = await sending({ agent: agent('Desk'), provider: { maxConcurrent: 1 } });
    await expect.poll(() => rig.model.requests).toHaveLength(1);
    const second = await rig.chat();
    await second.send('Hello');
    await expect.poll(activeJobs).toHaveLength(2);
    for (const { id } of [second, first]) await rig.engine.sessions.stop(customer, id);
    expect(await (await (await rig.chat()).say('Hello')).replies()).toEqual(['Here.']);
  });
});
