import { describe, expect, it, onTestFinished } from 'vitest';
import { apiAt } from '../support/api.js';
import { says } from '../support/fake-model.js';
import { freePort, serveOnLoopback } from '../support/loopback.js';
import { tokenFor } from '../support/server-process.js';
import { Shop } from '../web/shop.js';
import { commandAs, commandWith, expectOnlyText, HOSTILE, HOSTILE_SHOWN } from './as-client.js';

const shop = Shop.forThisFile();

const operator = () => commandAs(shop.url, 'operator', 'operator');
const admin = () => commandAs(shop.url, 'admin', 'admin');

async function chatOf(user: string, metadata = {}) {
  const customer = await shop.as(user);
  const { id } = await customer.post('/v1/sessions', { metadata });
  const say = async (text: string, answer: string): Promise<void> => {
    shop.model.will(says(answer));
    await customer.post(`/v1/sessions/${id}/messages`, { text });
    await shop.settled();
  };
  return { id, say };
}

describe('sessions', () => {
  it('filters, and pages', async () => {
    const [first, second] = [await chatOf('paged', { plan: 'gold' }), await chatOf('paged', { plan: 'free' })];
    const cli = await operator();
    const list = (...flags: string[]) => cli.json('sessions', 'list', '--user', 'paged', ...flags);
    const page = await list('--limit', '1');
    expect(page.items).toMatchObject([{ id: second.id }]);
    expect((await list('--cursor', page.nextCursor)).items).toMatchObject([{ id: first.id }]);
    expect((await list('--limit', '1', '--all')).items).toHaveLength(2);
    expect((await list('--metadata', 'plan:gold')).items).toMatchObject([{ id: first.id }]);
    expect((await list('--from', '2d', '--to', '2999-01-01T08:00Z')).items).toHaveLength(2);
  });

  it("shows a conversation, with the customer's words as text", async () => {
    const { id, say } = await chatOf('shown', { note: HOSTILE });
    await say(HOSTILE, 'Hello.');
    const cli = await operator();
    const shown = await cli.prints('sessions', 'show', id);
    expect(shown).toContain(`message.user          ${HOSTILE_SHOWN}\n`);
    expect(shown).toMatch(/message.assistant +Triage: Hello.\n/);
    const { events } = await cli.json('sessions', 'show', id);
    expect([events[0].data.text, events.at(-1).type]).toEqual([HOSTILE, 'run.completed']);
  });

  it('tails through a restart of the server, printing each event once, until its key is revoked', async () => {
    const { id, say } = await chatOf('tailed');
    await say('One', 'First.');
    const made = await (await admin()).json('keys', 'create', 'tail', '--roles', 'operator');
    const tail = commandWith(shop.url, made.key).start(['sessions', 'tail', id, '--after', '1', '--json']);
    await expect.poll(() => tail.stdout).toContain('run.completed');
    await shop.kill();
    await shop.start();
    await say(HOSTILE, 'Second.');
    await expect.poll(() => tail.stdout).toMatch(/Second[^]*run.completed.*\n/);

    await (await admin()).prints('keys', 'revoke', made.id);
    expect([await tail.exited, tail.stderr]).toEqual([1, expect.stringMatching(/revoked.*COUNTERSIGN_TOKEN/)]);
    const { items } = await (await shop.as('staff', ['operator'])).get(`/v1/sessions/${id}/events?after=1`);
    expect(
      tail.stdout
        .trim()
        .split('\n')
        .map((line) => JSON.parse(line)),
    ).toEqual(items);
    expectOnlyText(tail.stdout);
  });

  it('ends a tail quietly once its reader has gone', async () => {
    const { id, say } = await chatOf('piped');
    const tail = (await operator()).start(['sessions', 'tail', id]);
    tail.child.stdout?.destroy();
    await say('One', 'First.');
    expect([await tail.exited, tail.stderr]).toEqual([0, '']);
  });
});

it('invites someone, changes their roles by email, disables them and enables them', async () => {
  const cli = await admin();
  const email = 'reviewer@example.com';
  const first = await cli.prints('users', 'invite', email, '--roles', 'reviewer', '--name', HOSTILE);
  expect(first).toMatch(new RegExp(`^${shop.url}/console#invitation=\\S+\n$`));
  const { url, account } = await cli.json('users', 'reinvite', `<${email.toUpperCase()}>,`);
  const page = apiAt(shop.url, undefined, { origin: shop.url, 'x-countersign-csrf': '1' });
  await page.post('/v1/auth/accept', { invitation: url.split('=')[1], password: 'a long enough password' });

  expect(await cli.prints('users', 'roles', email, 'reviewer, finance')).toMatch(/active .* reviewer,finance /);
  expect(await cli.json('users', 'disable', account.id)).toMatchObject({ status: 'disabled' });
  expect(await cli.json('users', 'enable', email)).toMatchObject({ status: 'active' });
  expect(await cli.prints('users', 'list')).toContain(HOSTILE_SHOWN);
});

it('prints a new key alone, never lists it, and revokes it by its id', async () => {
  const cli = await admin();
  const key = (await cli.prints('keys', 'create', 'scraper', '--roles', 'metrics', '--expires-in', '1d')).trim();
  const { keyId, roles } = await apiAt(shop.url, key).get('/v1/me');
  expect(roles).toEqual(['metrics']);
  const table = await cli.prints('keys', 'list');
  expect(table).toMatch(new RegExp(`${keyId} +metrics +\\d{4}-\\S+ +- +admin +scraper`));
  expect(table).not.toContain(key);
  expect(await cli.complains('keys', 'revoke', key)).toContain('Pass its id');
  await cli.prints('keys', 'revoke', keyId);
  expect((await apiAt(shop.url, key).request('GET', '/v1/me')).status).toBe(401);
});

describe('a mistake gets one line with its cause and its fix', () => {
  it.each([
    [undefined, /no token.*Set COUNTERSIGN_TOKEN/],
    ['Bearer abc', /stray character.*Set COUNTERSIGN_TOKEN/],
    ['abc', /not valid.*Set COUNTERSIGN_TOKEN/],
  ])('the token %j', async (token, line) => {
    expect(await commandWith(shop.url, token).complains('sessions', 'list')).toMatch(line);
  });

  it.each([
    [['keys', 'list'], /takes the admin role.*COUNTERSIGN_TOKEN/],
    [['sessions', 'tail', 'nothing'], /no such session.*Check the id/],
    [['sessions', 'list', '--status', 'busy'], /status.*"idle".*See --help/],
    [['approvals', 'show', ''], /Use an id/],
    [['approvals', 'approve', 'a', '--arguments', '{amount: 1}'], /Use JSON/],
    [['approvals', 'approve', 'a', '--arguments', '{"id":7300000000000000123}'], /arguments\.id: .* cannot be held/],
    [['approvals', 'list', '--url', 'localhost:3000'], /not a plain http or https URL.*--url/],
  ])('%j', async (args, line) => {
    expect(await (await operator()).complains(...args)).toMatch(line);
  });

  it('an account that does not exist', async () => {
    expect(await (await admin()).complains('users', 'disable', 'x@example.com')).toMatch(/No account.*users list/);
  });

  it('no server, or something else at its address', async () => {
    const other = await serveOnLoopback((_body, response) => void response.writeHead(404).end('Not here'));
    onTestFinished(() => other.close());
    const cli = commandWith(`http://127.0.0.1:${await freePort()}`, await tokenFor('a'));
    expect(await cli.complains('sessions', 'tail', 'a')).toMatch(/ECONNREFUSED.*Set COUNTERSIGN_URL/);
    expect(await cli.complains('sessions', 'list', '--url', other.url)).toMatch(/404 is not Countersign.*--url/);
  });
});
