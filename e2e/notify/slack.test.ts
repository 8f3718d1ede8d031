import { describe, expect, it } from 'vitest';
import { askForPerson, type Config } from 'countersign';
import { parseSettings } from '@app/config';
import { customer, latch, operator, useRig } from '../engine/rig.js';
import { agent, refundOf, REVIEW_REFUNDS, Shop } from '../engine/shop.js';
import { calls } from '../support/fake-model.js';
import { buttonsOf, clickOn, type Post, serveSlack, signed } from '../support/slack.js';
import { admin, LARGE, deskOn } from './desk.js';

const desk = deskOn(useRig());
const { rig } = desk;

type Target = Omit<NonNullable<NonNullable<Config['notify']>['chat']>[number], 'adapter'>;

async function open(targets: Target[] = [{ channel: 'C1' }], more: Partial<Config> = {}, options = {}) {
  const slack = await serveSlack(options);
  const adapter = slack.adapter();
  const shop = await desk.open({ chat: targets.map((target) => ({ adapter, ...target })) }, more);
  const posted = async (amount: number, order?: string, user = customer) => {
    const proposed = await desk.propose(amount, order, user);
    await desk.sent();
    return { ...proposed, post: slack.posts.at(-1) };
  };
  return { slack, shop, posted };
}

const receive = (payload: object, secret?: string) =>
  rig.engine.runtime.notifier.chat.receive('slack', new Request('http://localhost', signed(payload, secret)));
const click = (post: Post | undefined, label: string, user: string, team?: string) =>
  receive(clickOn(post, label, user, team));

describe('a post', () => {
  it('has what is needed to decide, and follows the card to its outcome', async () => {
    const rule = { ...LARGE, guidance: 'Ask for the <receipt>.', expiresIn: '4h' } as const;
    const checks = [{ name: 'total', check: () => 'It is more than the total.' }];
    const { slack, shop, posted } = await open(undefined, { policy: [rule], tools: { refund: { checks } } });
    await Promise.all([desk.hire('ana', 'reviewer'), desk.hire('ben', 'reviewer')]);
    const { chat, card, post } = await posted(2000);
    expect(post?.text).toMatch(
      /^\*0 of 2 approvals\*.*`order: "A-1"`\n`amount: 2000`.*more than the total.*Ask for the &lt;receipt&gt;.*Customer: `customer`.*2 reviewers.*expires \d{4}-/s,
    );
    expect(post?.text).toContain(`https://desk.example/console/cards/${card.id}`);

    await click(post, 'Approve', 'ana');
    await expect.poll(() => slack.posts[0]?.text).toMatch(/1 of 2 approvals.*`ana` approved it/s);
    await click(post, 'Approve', 'ben');
    await expect.poll(() => slack.posts[0]?.text).toMatch(/^\*Approved · Ran\*.*`ana` approved it.*`ben` approved it/s);
    expect([slack.posts.length, buttonsOf(slack.posts[0]), shop.ran('refund')]).toEqual([1, [], [refundOf(2000)]]);
    expect(await chat.dataOf('approval.voted')).toMatchObject([
      { via: 'slack', by: { name: 'ana' } },
      { via: 'slack' },
    ]);
  });

  it('shows what people wrote as text, and names what cannot be seen', async () => {
    const { posted } = await open();
    const order = '<!channel> @here **a** `b` {{emoji:fire}} \u202e1 <https://other.example|receipt>';
    const { post } = await posted(40, order, { ...customer, name: '`*<@U1>*\nApproved' });
    const texts = [post?.text, ...(post?.blocks.map(({ text }) => text?.text) ?? [])].join('\n');
    expect(texts).not.toMatch(/<[!@]|<https:\/\/other| @here|\u202e|:fire:/);
    expect(texts.replaceAll('\u200b', '')).toContain(
      '@here **a** [U+0060]b[U+0060] {{emoji:fire}} [U+202E]1 &lt;https',
    );
    expect(texts.replaceAll('\u200b', '')).toContain('Customer: `[U+0060]*&lt;@U1&gt;*↵Approved`');
  });

  it.each(['x', '語', '<', '\u200b'])('offers only the link when arguments of %j do not fit', async (letter) => {
    const { posted } = await open();
    const { post } = await posted(40, letter.repeat(1300), { ...customer, name: letter.repeat(256) });
    expect([buttonsOf(post), post?.text]).toEqual([[], expect.stringMatching(/do not fit here.*\/console\/cards/s)]);
  });

  it('can leave out the arguments, and with them the buttons, or the customer', async () => {
    const { slack, posted } = await open([
      { channel: 'C1', hide: ['arguments'] },
      { channel: 'C2', hide: ['customer'] },
    ]);
    await posted(40, 'SECRET', { ...customer, name: 'Kim Lee' });
    const seen = slack.posts.map((post) => [
      post.channel,
      /SECRET/.test(JSON.stringify(post)),
      /Kim/.test(JSON.stringify(post)),
      buttonsOf(post).length,
    ]);
    expect(seen).toEqual(
      expect.arrayContaining([
        ['C1', false, true, 0],
        ['C2', true, false, 3],
      ]),
    );
  });

  it('goes to the channels of its rule and its roles, and to those of an escalation when it comes', async () => {
    const large = { ...LARGE, roles: ['finance'], escalate: { after: '1s', roles: ['manager'] } } as const;
    const targets = [
      { channel: 'CFINANCE', roles: ['finance'] },
      { channel: 'CMANAGERS', roles: ['manager'] },
      { channel: 'CSMALL', rules: ['refunds'] },
    ];
    const { slack, posted } = await open(targets, { policy: [large, REVIEW_REFUNDS] });
    await posted(40);
    await posted(2000);
    await expect
      .poll(() => slack.posts.map(({ channel, text }) => `${channel} ${/escalated/.test(text)}`))
      .toEqual(['CSMALL false', 'CFINANCE true', 'CMANAGERS true']);
  });

  it('is followed by a message when it escalates, and still follows its card once the channel is for others', async () => {
    const escalating = { ...REVIEW_REFUNDS, escalate: { after: '1s', roles: ['manager'] } } as const;
    const { slack, posted } = await open(undefined, { policy: [escalating] });
    const { chat } = await posted(40);
    await expect.poll(() => slack.posts[1]?.text).toMatch(/^\*Escalated.*`manager`/s);
    await desk.open({ chat: [{ adapter: slack.adapter(), channel: 'C1', rules: ['large'] }] });
    await chat.decide('reject');
    await expect.poll(() => slack.posts[0]?.text).toMatch(/^\*Rejected/);
  });

  it('announces an unknown outcome and a conversation that needs a person, with a link and no button', async () => {
    const shop = new Shop();
    shop.behaviour.refund = () => Promise.reject(new Error('The bank hung up.'));
    const { slack, posted } = await open(undefined, {
      agent: agent('Desk', { tools: [shop.refund(), askForPerson()] }),
      policy: [],
    });
    const { chat } = await posted(40);
    rig.model.will(calls('ask_for_person', { reason: 'They are upset.' }));
    await chat.say('A person, please.');
    await desk.sent();
    expect(slack.posts.map(({ text }) => text)).toEqual([
      expect.stringMatching(/^\*Outcome unknown.*Decide it in the console/s),
      expect.stringMatching(new RegExp(`needs a person.*They are upset.*/console/sessions/${chat.id}`, 's')),
    ]);
    expect(slack.posts.flatMap(buttonsOf)).toEqual([]);
  });

  it.each(['chat.postMessage', 'chat.update'])('ends up true when a slow %s lands after newer news', async (slow) => {
    const { slack } = await open();
    const [arrived, release] = [latch(), latch()];
    slack.before = (method) => {
      if (method !== slow) return undefined;
      slack.before = () => undefined;
      arrived.open();
      return release.opened;
    };
    const { chat } = await desk.propose(2000);
    if (slow === 'chat.update') await desk.sent();
    await chat.decide('approve');
    await arrived.opened;
    await chat.decide('reject', { by: await desk.hire('ben', 'reviewer') });
    await expect.poll(() => desk.deliveries({ status: 'pending' })).toHaveLength(1);
    release.open();
    await desk.sent();
    expect(slack.posts.map(({ text }) => text)).toEqual([expect.stringMatching(/^\*Rejected/)]);
  });
});

describe('a click', () => {
  it('decides nothing for anyone who may not, and tells only them why', async () => {
    const { slack, posted } = await open(undefined, { policy: [{ ...LARGE, roles: ['finance'] }] });
    const [, , left] = await Promise.all([
      desk.hire('oli', 'operator'),
      desk.hire('rae', 'reviewer'),
      desk.hire('left', 'reviewer', 'finance'),
      desk.hire('ana', 'reviewer', 'finance'),
    ]);
    await rig.engine.accounts.change(admin, left.id, { disabled: true });
    const { chat, post } = await posted(2000);
    expect((await receive(clickOn(post, 'Approve', 'ana'), 'another secret')).status).toBe(401);
    for (const user of ['stranger', 'shy', 'left', 'oli', 'rae']) await click(post, 'Approve', user);
    await click(post, 'Approve', 'ana', 'TOTHER');
    await expect
      .poll(() => slack.notes.map(({ user, text }) => `${user}: ${text}`))
      .toEqual([
        expect.stringMatching(/^stranger: .*No enabled staff account/),
        expect.stringMatching(/^shy: .*email could not be read/),
        expect.stringMatching(/^left: .*No enabled staff account/),
        expect.stringMatching(/^oli: .*reviewer role/),
        expect.stringMatching(/^rae: .*finance/),
        expect.stringMatching(/^ana: .*another workspace/),
      ]);
    expect((await chat.card()).votes).toEqual([]);
  });

  it('is one vote with the same person’s in the console, by account or by token, however often it is delivered', async () => {
    const { posted } = await open();
    const ana = await desk.hire('ana', 'reviewer');
    const { chat, post } = await posted(2000);
    await Promise.all([click(post, 'Approve', 'ana'), click(post, 'Approve', 'ana')]);
    await expect.poll(async () => (await chat.card()).votes).toHaveLength(1);
    const byToken = { ...ana, id: 'ana', issuer: 'test', claims: { email: 'Ana@desk.example' } };
    for (const by of [ana, byToken])
      await expect(chat.decide('approve', { by })).rejects.toMatchObject({ code: 'already_decided' });
    expect((await rig.engine.approvals.list(byToken, { decidable: true, limit: 5 })).items).toEqual([]);
  });

  it('decides nothing in the clicker’s own conversation, or after a vote with their key', async () => {
    const { slack, posted } = await open();
    await desk.hire('ana', 'reviewer');
    const ana = { ...admin, claims: { email: 'ana@desk.example' } };
    const own = await posted(40, 'A-1', ana);
    await click(own.post, 'Approve', 'ana');
    const other = await posted(2000);
    const { key } = await rig.engine.keys.create(ana, { label: 'Mine', roles: ['reviewer'] });
    await other.chat.decide('approve', { by: (await rig.engine.keys.identify(key)).user });
    await click(other.post, 'Approve', 'ana');
    await expect.poll(() => slack.notes.map(({ text }) => text).join()).toMatch(/of their own.*already approved/);
  });

  it('on a post from before an edit decides nothing', async () => {
    const { slack, posted } = await open();
    await desk.hire('ana', 'reviewer');
    const { chat, post } = await posted(40);
    await chat.decide('approve', { arguments: refundOf(4000) });
    await click(post, 'Reject', 'ana');
    await expect.poll(() => slack.notes).toMatchObject([{ text: expect.stringContaining('The card has changed') }]);
    await expect.poll(() => slack.posts[0]?.text).toMatch(/amount: 4000.*`reviewer` edited/s);
    expect((await chat.card()).votes).toHaveLength(1);
  });

  it('can reject with a reason, which the model is told', async () => {
    const { slack, posted } = await open();
    await desk.hire('ana', 'reviewer');
    const { chat, post } = await posted(40);
    await click(post, 'Give a reason', 'ana');
    await expect.poll(() => slack.views).toHaveLength(1);
    const view = { ...slack.views[0], state: { values: { reason: { reason: { value: 'It was paid in May.' } } } } };
    const submit = async (id: string) => (await receive({ type: 'view_submission', user: { id }, view })).text();
    expect(await submit('stranger')).toMatch(/"errors".*No enabled staff account/);
    expect(await submit('ana')).toBe('');
    await chat.settled();
    expect(rig.model.lastSeen).toContain('It was paid in May.');
  });

  it('is answered while Slack is slow to give the email, and counts once it has', async () => {
    const { slack, posted } = await open();
    await desk.hire('ana', 'reviewer');
    const { chat, post } = await posted(40);
    const release = latch();
    slack.before = (method) => (method === 'users.info' ? release.opened : undefined);
    expect((await click(post, 'Approve', 'ana')).status).toBe(200);
    release.open();
    await expect.poll(() => chat.outcomes()).toEqual(['ok']);
  });
});

describe('trouble at Slack', () => {
  it.each([
    [20, 'its client', {}],
    [200, 'the outbox', { webClientOptions: { rejectRateLimitedCalls: true, retryConfig: { retries: 0 } } }],
  ])('loses none of a burst of %i cards, when %s waits out the rate limit', async (size, _who, options) => {
    const { slack } = await open(undefined, { policy: [REVIEW_REFUNDS] }, options);
    let [count, limitedUntil] = [0, 0];
    slack.before = (method) => {
      if (method === 'chat.postMessage' && (count += 1) === 10) limitedUntil = Date.now() + 900;
      return Date.now() < limitedUntil ? 429 : undefined;
    };
    const burst = Array.from({ length: 10 }, (_, index) => ({ name: 'refund', args: refundOf(index + 1) }));
    rig.model.otherwise = { calls: burst };
    await Promise.all(Array.from({ length: size / 10 }, async () => (await rig.chat()).say('Refund them all.')));
    await desk.sent();
    expect([slack.posts.length, new Set(slack.posts.map(({ text }) => text)).size]).toEqual([size, size]);
    expect((await desk.deliveries()).filter(({ attempts }) => attempts > 1)).toEqual([]);
  });

  it('in one channel holds up no run and no other channel, and is shown to operators', async () => {
    const { slack } = await open([{ channel: 'CSLOW' }, { channel: 'CGONE' }, { channel: 'C1' }]);
    const release = latch();
    slack.before = (_method, { channel }) => (channel === 'CSLOW' ? release.opened : undefined);
    for (let amount = 1; amount <= 6; amount += 1) await desk.propose(amount);
    await expect.poll(() => slack.posts.map(({ channel }) => channel).join()).toBe('C1,C1,C1,C1,C1,C1');
    await expect
      .poll(async () => (await rig.engine.deliveries.failing(operator)).items)
      .toMatchObject([{ url: 'slack:CGONE', waiting: 6, lastError: expect.stringContaining('channel_not_found') }]);
    const hanging = (await desk.deliveries()).findLast(({ url }) => url === 'slack:CSLOW');
    await expect(rig.engine.deliveries.resend(operator, hanging?.id ?? '')).rejects.toThrow('being sent right now');
    release.open();
  });
});

it('names the mistakes in a config', async () => {
  const { adapter } = await serveSlack();
  const parse =
    (...chat: object[]) =>
    () =>
      parseSettings({ agent: agent('Desk'), notify: { chat } });
  expect(parse({ adapter: adapter(), channel: '#refunds' })).toThrow("must be the channel's id");
  expect(parse({ adapter: 'slack', channel: 'C1' })).toThrow('must be a Chat SDK adapter');
  expect(parse({ adapter: adapter(), channel: 'C1' }, { adapter: adapter(), channel: 'C2' })).toThrow('two adapters');
  await expect(open([{ channel: 'C1', rules: ['lrage'] }])).rejects.toThrow('no rule named "lrage"');
});
