import { execFileSync } from 'node:child_process';
import { copyFile, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { withPostgres } from '../../bench/lab.js';
import { Browser } from '../api/browser.js';
import { calls, handsTo, type Reply } from '../support/fake-model.js';
import { createDatabase } from '../support/postgres.js';
import { runCommand } from '../support/server-process.js';
import { ACCOUNT, NO_RECEIVER, serveShop, startOutside, until } from './shop.js';

type Shop = Awaited<ReturnType<typeof serveShop>>;
type Outside = Awaited<ReturnType<typeof startOutside>>;

const refunds = (amount: number): Reply => calls('refund', { amount });

async function fill({ server, customer, staff, settled, decide }: Shop, { model, bank }: Outside) {
  const open = async (text: string, ...replies: Reply[]): Promise<{ id: string; sessionId: string }> => {
    model.will(...replies);
    const { id } = await customer.post('/v1/sessions');
    await customer.post(`/v1/sessions/${id}/messages`, { text });
    await settled();
    return (await staff.get(`/v1/approvals?status=pending&sessionId=${id}`)).items[0];
  };
  const plan = calls('make_plan', { goal: 'Refund the desk', steps: [{ title: 'Pay the refund', check: null }] });
  const cards = {
    tool: await open('My lamp broke.', calls('remember', { text: 'Prefers email.' }), refunds(40)),
    quorum: await open('Refund 2000'),
    confirm: await open('Refund 15'),
    sample: await open('Refund 1'),
    handoff: await open('Close my account.', handsTo('Accounts')),
    content: await open('I will call my lawyer.'),
    workflow: await open('I want to return it.', handsTo('Returns')),
    inner: await open('Help.', calls('helper', { input: 'Refund 41' })),
    plan: await open('My desk broke.', plan, refunds(42)),
    unknown: await open('Refund 43'),
  };
  await decide(cards.quorum.id, 'approve');
  bank.isUp = false;
  await decide(cards.unknown.id, 'approve');
  [cards.unknown] = (await staff.get(`/v1/approvals?status=pending&sessionId=${cards.unknown.sessionId}`)).items;

  for (const amount of [500, 600, 700, 800]) await decide((await open(`Refund ${amount}`)).id, 'reject');
  await staff.post('/v1/studies', { kind: 'learning' });
  const lesson = await until(async () => (await staff.get('/v1/approvals?kind=lesson')).items[0]);

  const session = `/v1/sessions/${cards.sample.sessionId}`;
  const { items: events } = await customer.get(`${session}/events`);
  const { messageId } = events.find(({ type }: { type: string }) => type === 'message.assistant').data;
  await customer.post(`${session}/feedback`, { messageId, rating: 'up' });
  await until(async () => (await staff.get('/v1/deliveries')).items[0]?.attempts > 0);

  const { path } = await staff.post('/v1/users', { email: ACCOUNT.email, roles: ['admin', 'operator'] });
  const admin = new Browser(server.url);
  await admin.request('POST', '/v1/auth/accept', { invitation: path.split('=').at(-1), password: ACCOUNT.password });
  const { key } = (await admin.request('POST', '/v1/keys', { label: 'Reports', roles: ['operator'] })).body;
  await staff.request('PUT', '/v1/holds/helper', {});
  const listed = Object.entries({ ...cards, lesson }).map(([name, { id, sessionId }]) => [name, { id, sessionId }]);
  return { cards: Object.fromEntries(listed), key };
}

/** Has the release that is built in `checkout` write some of everything, and keeps that in `folder`. */
export async function recordData(checkout: string, folder: string): Promise<void> {
  // There, the config imports that release.
  const config = join(checkout, 'recorded.config.mjs');
  await copyFile(new URL('shop.config.mjs', import.meta.url), config);
  const [outside, cases] = [await startOutside(), await mkdtemp(join(tmpdir(), 'countersign-cases-'))];
  await withPostgres(async (postgres) => {
    const database = { url: await createDatabase(postgres.url) };
    const env = { ...outside.env, WEBHOOK_URL: NO_RECEIVER, CASES: cases };
    const options = { database, env, bin: join(checkout, 'dist/apps/cli/src/main.js') };
    const shop = await serveShop(config, options);
    const contents = await fill(shop, outside).finally(() => shop.server.kill('SIGTERM'));
    await writeFile(join(folder, 'contents.json'), `${JSON.stringify(contents, null, 2)}\n`);
    const exported = await runCommand(['export', join(folder, 'export.jsonl')], options);
    if (exported.code !== 0) throw new Error(exported.stderr);
    const dump = execFileSync('pg_dump', ['--inserts', '--no-owner', database.url], { encoding: 'utf8' });
    // Only psql reads the lines that begin with a backslash.
    await writeFile(join(folder, 'database.sql'), dump.replaceAll(/^(--|\\).*\n/gm, '').replaceAll(/\n{2,}/g, '\n'));
  }).finally(() => Promise.all([outside.close(), rm(config), rm(cases, { recursive: true })]));
}
