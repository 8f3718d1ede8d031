import pg from 'pg';
import { describe, expect, inject, it, onTestFinished } from 'vitest';
import { readSecret, Store } from '@app/store';
import { behindPooler } from '../cluster/pooler.js';
import { agent } from '../engine/shop.js';
import { postgresUrl, serverDatabase } from '../support/database.js';
import { query } from '../support/postgres.js';
import { alter, nameOf, rigOn } from './managed.js';

const fail = (error: unknown) => expect.fail(String(error));

/** Has `write` wait for a row that another transaction changes, which a strict level takes for a conflict. */
async function behindAnother(url: string, change: string, write: () => Promise<unknown>): Promise<void> {
  const other = new pg.Client(url);
  await other.connect();
  onTestFinished(() => other.end());
  await other.query(`BEGIN ISOLATION LEVEL READ COMMITTED; ${change}`);
  const waiting = `SELECT FROM pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'`;
  const commitOnceAwaited = async () => {
    await expect.poll(() => query(url, waiting)).not.toEqual([]);
    await other.query('COMMIT');
  };
  await Promise.all([write(), commitOnceAwaited()]);
}

describe.skipIf(!postgresUrl).each(['repeatable read', 'serializable'])('with %s as the default', (level) => {
  it.for(['directly', 'behind a pooler'])('concurrent work succeeds %s', async (route, { skip }) => {
    skip(route !== 'directly' && !inject('pgbouncer'));
    const direct = await serverDatabase();
    await alter(direct, `SET default_transaction_isolation = '${level}'`);
    const database = route === 'directly' ? direct : await behindPooler(direct);
    const [rig] = await Promise.all([rigOn(database), rigOn(database)]);
    await rig.deploy({ agent: agent('Desk') });

    const chats = await Promise.all([1, 2, 3].map(() => rig.chat()));
    await Promise.all(chats.flatMap((chat) => ['a', 'b', 'c', 'd'].map((text) => chat.send(text))));
    for (const chat of chats) {
      await chat.settled();
      expect([(await chat.dataOf('message.user')).length, await chat.failures()]).toEqual([4, []]);
    }
    const { listings } = rig.store;
    await listings.put('server', '[]');
    for (const [change, write] of [
      ['UPDATE countersign.settings SET value = value', () => listings.put('server', '[1]')],
      ['UPDATE countersign.rate_limits SET points = points', async () => chats[0]?.say('e')],
      ['UPDATE countersign.sessions SET version = version', async () => chats[1]?.say('e')],
    ] as const)
      await behindAnother(direct.url, change, write);

    expect(rig.logs.filter((line) => /serialize/.test(line))).toEqual([]);
    // What others get from the pooler is as it was.
    expect(await query(database.url, 'SHOW transaction_isolation')).toEqual([{ transaction_isolation: level }]);
  });
});

it.skipIf(!postgresUrl)('keeps Postgres from compiling our statements', async () => {
  const database = await serverDatabase();
  await alter(database, 'SET jit = on');
  const { store } = await rigOn(database);
  expect(await store.database.rows('SHOW jit')).toEqual([{ jit: 'off' }]);
});

describe.skipIf(!postgresUrl)('a role with no CREATE on the database', () => {
  async function roleWith(grants: (role: string) => string): Promise<{ url: string }> {
    const database = await serverDatabase();
    const role = nameOf(database);
    await query(
      database.url,
      `CREATE ROLE ${role} LOGIN; REVOKE TEMP ON DATABASE ${role} FROM PUBLIC; ${grants(role)}`,
    );
    return { url: Object.assign(new URL(database.url), { username: role }).href };
  }
  const owning = (schema: string, role: string) => `CREATE SCHEMA ${schema} AUTHORIZATION ${role};`;
  const granted = (rights: string, role: string) =>
    `CREATE SCHEMA countersign_jobs; GRANT ${rights} ON SCHEMA countersign_jobs TO ${role}`;

  it.each([
    ['owns', (role: string) => owning('countersign_jobs', role)],
    ['may create in', (role: string) => granted('USAGE, CREATE', role)],
  ])('serves from schemas that it %s', async (_how, jobs) => {
    const database = await roleWith((role) => owning('countersign', role) + jobs(role));
    await readSecret(database, fail);
    const chat = await (await rigOn(database)).start({ agent: agent('Desk') });
    expect(await chat.replies()).toEqual(['Fine.']);
  });

  it.each([
    ['is missing', () => ''],
    ['is not its to fill', (role: string) => granted('USAGE', role)],
  ])('is told what to grant if a schema %s', async (_why, jobs) => {
    const database = await roleWith((role) => owning('countersign', role) + jobs(role));
    await expect(Store.open(database, fail)).rejects.toThrow(/owner of the schemas countersign and countersign_jobs/);
  });
});
