import { afterEach, expect } from 'vitest';
import type { Config } from 'countersign';
import type { User } from '@app/protocol';
import { customer, operator, person, type Rig } from '../engine/rig.js';
import { REVIEW_REFUNDS, Shop } from '../engine/shop.js';
import { calls, says } from '../support/fake-model.js';

export const admin = person('root', 'admin');

export const LARGE = {
  name: 'large',
  tool: 'refund',
  when: 'args.amount > 1000',
  action: 'review',
  approvals: 2,
} as const;

const preview = ({ order, amount }: { order: string; amount: number }) => ({
  summary: `Refund $${amount} on ${order}`,
});

/** Gives a rig staff who have accounts. */
export function deskOn(rig: Rig) {
  afterEach(() => rig.store.database.rows('DELETE FROM countersign.accounts'));
  const deliveries = async (filter = {}) =>
    (await rig.engine.deliveries.list(operator, { limit: 500, ...filter })).items;
  return {
    rig,
    deliveries,
    async open(notify: Config['notify'], more: Partial<Config> = {}) {
      const shop = new Shop();
      rig.model.otherwise = says('Done.');
      const tools = { refund: { effect: 'write', preview } } as const;
      await rig.deploy({
        agent: shop.billing(),
        tools,
        policy: [LARGE, REVIEW_REFUNDS],
        publicUrl: 'https://desk.example',
        notify,
        ...more,
      });
      return shop;
    },
    /** The account's email is its name at desk.example. */
    async hire(name: string, ...roles: string[]): Promise<User> {
      const email = `${name}@desk.example`;
      const { account } = await rig.engine.accounts.invite(admin, { email, name, roles });
      return { id: account.id, issuer: account.issuer, name, roles, claims: { email } };
    },
    async propose(amount: number, order = 'A-1', user = customer, session = {}) {
      rig.model.will(calls('refund', { order, amount }));
      const chat = await (await rig.chat(user, session)).say('Please refund.');
      return { chat, card: await chat.card() };
    },
    /** Waits until nothing is left to send. */
    sent: () => expect.poll(() => deliveries({ status: 'pending' })).toEqual([]),
  };
}
