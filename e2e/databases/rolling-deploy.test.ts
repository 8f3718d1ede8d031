import { handoff } from '@openai/agents';
import type { Config } from 'countersign';
import { describe, expect, it } from 'vitest';
import { z } from 'zod';
import { reviewer } from '../engine/rig.js';
import { agent, Shop } from '../engine/shop.js';
import { postgresUrl, serverDatabase } from '../support/database.js';
import { calls, handsTo, type Reply } from '../support/fake-model.js';
import { rigOn } from './managed.js';

const OLD: Config = { agent: agent('Desk') };

/** A card that the new config opened, and a node with the old one, which alone is running. */
async function cardAtOldNode(config: Config, replies: Reply[]) {
  const database = await serverDatabase();
  const [older, newer] = [await rigOn(database), await rigOn(database)];
  newer.model.will(...replies);
  const chat = await newer.start(config);
  const { id, digest } = await chat.card();
  await newer.halt();
  await older.deploy(OLD);
  const approve = () => older.engine.approvals.decide(reviewer, id, { decision: 'approve', digest: digest ?? '' });
  return { newer, chat, approve };
}

describe.skipIf(!postgresUrl)('a rolling deploy', () => {
  function withCredit(shop: Shop, isOwnAgent: boolean): Config {
    const tools = [shop.tool('credit', z.object({}), { needsApproval: true })];
    return { agent: agent('Desk', isOwnAgent ? { handoffs: [agent('Credits', { tools })] } : { tools }) };
  }

  it.each([
    ['a tool', false, [calls('credit')]],
    ['an agent', true, [handsTo('Credits'), calls('credit')]],
  ])('an old node leaves an approved call to the node that has %s for it', async (_name, isOwnAgent, replies) => {
    const shop = new Shop();
    const config = withCredit(shop, isOwnAgent);
    const { newer, chat, approve } = await cardAtOldNode(config, replies);
    await newer.deploy(config);
    await expect
      .poll(() => newer.store.nodes.othersHaveAny('nobody', [`call ${isOwnAgent ? 'Credits' : 'Desk'} credit`]))
      .toBe(true);
    // The old node hears of the decision first, and no job reaches the new one except by its poll.
    await approve();
    await chat.settled();
    expect([shop.effects.length, (await chat.outcomes()).at(-1)]).toEqual([1, 'ok']);
    expect((await chat.dataOf('handoff')).filter(({ to }) => to === 'Desk')).toEqual([]);
  });

  it('two nodes with one config do not leave a session to each other', async () => {
    const to = (name: string): Config => ({
      agent: agent('Desk', { handoffs: [handoff(agent(name), { toolNameOverride: 'escalate' })] }),
      policy: [{ name: 'gate', handoff: name, action: 'review' }],
    });
    const database = await serverDatabase();
    const [one, other] = [await rigOn(database), await rigOn(database)];
    one.model.will(calls('escalate'));
    const chat = await one.start(to('Tier2'));
    for (const rig of [one, other]) await rig.deploy(to('Experts'));
    await chat.decide('approve');
    expect(await chat.outcomes()).toEqual(['unavailable']);
  });

  it('a call whose tool no node has any more is not kept waiting', async () => {
    const shop = new Shop();
    const { chat, approve } = await cardAtOldNode(withCredit(shop, false), [calls('credit')]);
    await approve();
    await chat.settled();
    expect([shop.effects, await chat.outcomes()]).toEqual([[], ['unavailable']]);
  });
});
