import { expect, it } from 'vitest';
import { says } from '../support/fake-model.js';
import { type Chat, operator, person, useRig } from './rig.js';
import { looksUp, refunds, REVIEW_REFUNDS, Shop } from './shop.js';

const rig = useRig();
const admin = person('admin', 'admin');
const config = () => ({
  agent: new Shop().billing(),
  policy: [REVIEW_REFUNDS, { name: 'all', tool: 'lookup', action: 'allow' as const, sample: 1 }],
});
const remaining = async () =>
  (await rig.engine.sessions.list(operator, { limit: 100 })).items.map(({ id }) => id).sort();

async function chatOf(user: string, ...replies: ReturnType<typeof says>[]): Promise<Chat> {
  rig.model.will(...replies);
  return (await rig.chat(person(user))).say(`I am ${user}`);
}

it('retention deletes old sessions, but none with an open card', async () => {
  await rig.deploy(config());
  await chatOf('old', says('Hi.'));
  const kept = [await chatOf('waiting', refunds(40)), await chatOf('sampled', looksUp(), says('Found.'))];
  await rig.store.database.rows(`UPDATE countersign.sessions SET "updatedAt" = now() - interval '31 days'`);
  kept.push(await chatOf('recent', says('Hi.')));
  await rig.deploy({ ...config(), retention: '30d' });
  await expect.poll(remaining).toEqual(kept.map(({ id }) => id));
});

it('erasing a user leaves no trace of them in any table, once their cards are closed', async () => {
  await rig.deploy(config());
  const [other, chat] = [await chatOf('other', says('Hi.')), await chatOf('forget-me', refunds(40), says('Refused.'))];
  await expect(rig.engine.erasure.eraseUser(admin, 'forget-me', {})).rejects.toMatchObject({ code: 'conflict' });
  await chat.decide('reject');
  expect(await rig.engine.erasure.eraseUser(admin, 'forget-me', { issuer: 'elsewhere' })).toEqual({ sessions: 0 });
  expect(await rig.engine.erasure.eraseUser(admin, 'forget-me', {})).toEqual({ sessions: 1 });

  const { database } = rig.store;
  for (const { tablePath } of database.orm.entityMetadatas) {
    expect(await database.rows(`SELECT * FROM ${tablePath} t WHERE t::text ~ $1`, [`forget-me|${chat.id}`])).toEqual(
      [],
    );
  }
  expect(await remaining()).toEqual([other.id]);
});
