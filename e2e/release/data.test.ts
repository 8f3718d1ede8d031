import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { PGlite } from '@electric-sql/pglite';
import { describe, expect, it, onTestFinished } from 'vitest';
import { Store } from '@app/store';
import { Browser } from '../api/browser.js';
import { apiAt } from '../support/api.js';
import { anyDatabase, embeddedDatabase, postgresUrl, scratchFolder, serverDatabase } from '../support/database.js';
import { calls } from '../support/fake-model.js';
import { query } from '../support/postgres.js';
import { type CommandOptions, runCommand } from '../support/server-process.js';
import contents from './format-1/contents.json' with { type: 'json' };
import { ACCOUNT, LESSON, NO_RECEIVER, serveShop, startOutside } from './shop.js';

const CONFIG = fileURLToPath(new URL('shop.config.mjs', import.meta.url));
const { cards } = contents;

type Opener = (read: (file: string) => string) => Promise<CommandOptions['database']>;

const onServer: Opener = async (read) => {
  const database = await serverDatabase();
  await query(database.url, read('database.sql'));
  return database;
};

const embedded: Opener = async (read) => {
  const database = await embeddedDatabase();
  const postgres = await PGlite.create(join(database.directory, 'postgres'));
  await postgres.exec(read('database.sql'));
  await postgres.close();
  return database;
};

const imported: Opener = async (read) => {
  const [database, file] = [await anyDatabase(), join(await scratchFolder(), 'export.jsonl')];
  writeFileSync(file, read('export.jsonl'));
  expect(await runCommand(['import', file], { database })).toMatchObject({ code: 0 });
  return database;
};

const exportedUnmigrated: Opener = async (read) => {
  const [database, file] = [
    await (postgresUrl ? onServer : embedded)(read),
    join(await scratchFolder(), 'export.jsonl'),
  ];
  const env = { OPENAI_API_KEY: 'none', BANK_URL: NO_RECEIVER, WEBHOOK_URL: NO_RECEIVER };
  for (const command of [
    ['doctor', '--config', CONFIG],
    ['export', file],
  ])
    expect(await runCommand(command, { database, env })).toMatchObject({ code: 0 });
  const exported = readFileSync(file, 'utf8');
  expect(JSON.parse(exported.split('\n', 1).join()).migrations).toHaveLength(1);
  return imported(() => exported);
};

describe('what format 1 stored', () => {
  it('has the same statistics once it has been totalled', async () => {
    const database = await embedded((file) => readFileSync(new URL(`format-1/${file}`, import.meta.url), 'utf8'));
    const store = await Store.open(database, (error) => expect.fail(String(error)));
    onTestFinished(() => store.close());
    const counted = async () => {
      const {
        runs,
        calls: made,
        approvals,
        usage,
      } = await store.statistics.activity({ from: 0, to: Date.now(), starts: [0] });
      const waits = approvals.map((row) => ({ ...row, waits: row.waits.toSorted() }));
      return { runs, made, waits, usage: usage.map((row) => ({ ...row, cost: row.cost.toFixed(9) })) };
    };
    const direct = await counted();
    await store.totals.catchUp();
    expect(await counted()).toEqual(direct);
    expect(await store.database.rows('SELECT FROM countersign.call_totals')).not.toEqual([]);
  });

  it.for<[string, Opener]>([
    ['on a Postgres server', onServer],
    ['in the embedded database', embedded],
    ['from its export', imported],
    ['once this release has checked and exported it, unmigrated', exportedUnmigrated],
  ])('opens whole %s, and its cards can be decided', async ([_name, open], { skip }) => {
    skip(open === onServer && !postgresUrl);
    const { model, bank, env, close } = await startOutside();
    onTestFinished(close);
    const database = await open((file) =>
      readFileSync(new URL(`format-1/${file}`, import.meta.url), 'utf8').replaceAll(NO_RECEIVER, env.WEBHOOK_URL),
    );
    const shop = await serveShop(CONFIG, { database, env: { ...env, CASES: await scratchFolder() } });
    onTestFinished(() => shop.server.kill().then(() => undefined));
    const { customer, staff, decide } = shop;
    const eventsOf = async ({ sessionId }: { sessionId: string }, wanted: string) =>
      (await staff.get(`/v1/sessions/${sessionId}/events`)).items.flatMap(
        ({ type, data }: { type: string; data: object }) => (type === wanted ? [data] : []),
      );

    const waiting = (await staff.get('/v1/approvals?status=pending')).items.map(({ id }: { id: string }) => id);
    expect(waiting.toSorted()).toEqual(
      Object.values(cards)
        .map(({ id }) => id)
        .toSorted(),
    );
    for (const card of [cards.tool, cards.sample, cards.handoff, cards.content, cards.workflow, cards.inner])
      await decide(card.id, 'approve');
    await decide(cards.quorum.id, 'approve', await shop.as('second', 'reviewer', 'finance'));
    await decide(cards.confirm.id, 'approve', customer);
    await decide(cards.unknown.id, 'retry');
    model.will(calls('finish_step', { step: 1, result: 'Paid.' }));
    await decide(cards.plan.id, 'approve');
    await decide(cards.lesson.id, 'approve');

    expect(bank.paid).toEqual([40, 41, 2000, 15, 43, 42]);
    for (const { id, status } of (await customer.get('/v1/sessions')).items)
      expect([status, await eventsOf({ sessionId: id }, 'run.failed')]).toEqual(['idle', []]);
    expect(await eventsOf(cards.workflow, 'message.assistant')).toMatchObject([{ text: 'Your label is R-7.' }]);
    expect(await eventsOf(cards.handoff, 'message.assistant')).toMatchObject([{ agent: 'Accounts' }]);
    expect(await eventsOf(cards.content, 'message.assistant')).toHaveLength(1);
    expect((await eventsOf(cards.plan, 'plan.updated')).at(-1)).toMatchObject({ status: 'done' });
    expect(JSON.stringify(await staff.get('/v1/lessons'))).toContain(LESSON);
    expect((await customer.get('/v1/memories')).items).toMatchObject([{ text: 'Prefers email.' }]);
    expect((await apiAt(shop.server.url, contents.key).get('/v1/holds')).items).toMatchObject([{ tool: 'helper' }]);
    expect(await new Browser(shop.server.url).status('POST', '/v1/auth/sign-in', ACCOUNT)).toBe(200);
    await expect.poll(() => bank.hooks).toEqual([expect.stringContaining('message.rated')]);
    expect(model.faults).toEqual([]);
  });
});
