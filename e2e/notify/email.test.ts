import { describe, expect, it, onTestFinished } from 'vitest';
import type { Config } from 'countersign';
import { customer, operator, useRig } from '../engine/rig.js';
import { refundOf, REVIEW_REFUNDS, Shop } from '../engine/shop.js';
import { says } from '../support/fake-model.js';
import { serveSmtp } from '../support/smtp.js';
import { admin, LARGE, deskOn } from './desk.js';

const desk = deskOn(useRig());
const { rig } = desk;
const kim = { ...customer, name: 'Kim', claims: { email: 'kim@home.example' } };

async function open(more: Partial<Config> = {}, email = {}) {
  const smtp = await serveSmtp();
  onTestFinished(() => smtp.close());
  const settings = {
    url: smtp.url,
    from: 'Desk <desk@desk.example>',
    customersAfter: '0.1s',
    digestAfter: '0.1s',
    ...email,
  } as const;
  await desk.open(
    { email: settings, ...more.notify },
    Object.fromEntries(Object.entries(more).filter(([key]) => key !== 'notify')),
  );
  const hire = async (...staff: [string, ...string[]][]) => {
    const users = await Promise.all(staff.map((one) => desk.hire(...one)));
    await desk.sent();
    smtp.mails.length = 0;
    return users;
  };
  /** Makes what is waiting for its time due now. */
  const hurry = async () => {
    await rig.store.database.rows(`UPDATE countersign_jobs.job SET start_after = now() WHERE name = 'notify'`);
    await desk.sent();
  };
  const readers = () => smtp.mails.flatMap(({ recipients }) => recipients).sort();
  return { smtp, hire, hurry, readers };
}

describe('those who may decide a card', () => {
  it('get its link, unless they are disabled or have turned mail off, and others at an escalation', async () => {
    const large = { ...LARGE, roles: ['finance'], escalate: { after: '1s', roles: ['manager'] } } as const;
    const { smtp, hire, readers } = await open({ policy: [large] });
    const finance = (name: string): [string, ...string[]] => [name, 'reviewer', 'finance'];
    const [left = admin, quiet = admin] = await hire(
      finance('left'),
      finance('quiet'),
      finance('ana'),
      ['rae', 'reviewer'],
      ['max', 'reviewer', 'manager'],
    );
    await rig.engine.accounts.change(admin, left.id, { disabled: true });
    await rig.engine.accounts.prefer(quiet, { wantsMail: false });
    const { card } = await desk.propose(2000);
    await expect.poll(readers).toEqual(['ana@desk.example', 'max@desk.example']);
    await desk.sent();
    expect(smtp.mails).toHaveLength(2);
    const link = `https://desk.example/console/cards/${card.id}`;
    expect(smtp.mails[0]).toMatchObject({
      subject: 'Your decision: Refund $2000 on A-1',
      text: expect.stringContaining(link),
      html: expect.stringContaining(`href="${link}"`),
    });
  });

  it('get one mail for a burst, without the cards that were decided meanwhile', async () => {
    const { smtp, hire, hurry } = await open({ policy: [REVIEW_REFUNDS] }, { digestAfter: '1h' });
    await hire(['ana', 'reviewer']);
    rig.model.will({
      calls: Array.from({ length: 30 }, (_, index) => ({ name: 'refund', args: refundOf(index + 1) })),
    });
    const chat = await (await rig.chat()).say('Refund them all.');
    await expect.poll(() => desk.deliveries({ status: 'pending' })).toMatchObject([{ url: 'mailto:ana@desk.example' }]);
    await chat.decide('reject');
    await hurry();
    expect(smtp.mails.map(({ subject, text }) => [subject, text?.match(/\/cards\//g)?.length])).toEqual([
      ['29 cards wait for your decision', 29],
    ]);
  });

  it('get no header, recipient or markup from what a customer wrote', async () => {
    const { smtp, hire, readers } = await open();
    await hire(['ana', 'reviewer']);
    const user = { ...customer, name: '<img src=x>', claims: { email: 'kim@home.example, thief@other.example' } };
    const { chat } = await desk.propose(
      40,
      'A\r\nBcc: thief@other.example\r\n\r\n<a href="https://other.example">',
      user,
    );
    await desk.sent();
    await chat.decide('approve');
    await desk.sent();
    expect([readers(), smtp.mails[0]?.headers.has('bcc')]).toEqual([['ana@desk.example'], false]);
    expect(smtp.mails[0]?.html).not.toMatch(/<img|href="https:\/\/other/);
    expect(smtp.mails[0]?.text).toContain('A↵Bcc: thief@other.example↵↵<a');
  });

  it('are tried again after a passing refusal, but not after a final one, and neither holds up the other', async () => {
    const { smtp, hire, readers } = await open();
    await hire(['ana', 'reviewer'], ['gone', 'reviewer']);
    smtp.refusals.set('ana@desk.example', [451]).set('gone@desk.example', [550]);
    await desk.propose(40);
    await desk.sent();
    expect(readers()).toEqual(['ana@desk.example']);
    expect(await desk.deliveries({ status: 'failed' })).toMatchObject([
      { url: 'mailto:gone@desk.example', attempts: 1 },
    ]);
  });
});

describe('a customer', () => {
  it('gets each unseen answer once, in their view alone, and in the entry’s language and name', async () => {
    const agent = new Shop().billing();
    const entries = { outlet: { agent, site: { title: 'Restposten', languages: ['de'] } } };
    const { smtp } = await open({ agent, entries });
    const { chat } = await desk.propose(40, 'A-1', kim, { entry: 'outlet' });
    rig.model.will(says('Ich frage nach.'), says('Es ist <b>bezahlt</b>.'));
    await chat.say('Und?');
    await desk.sent();
    await chat.decide('approve', { note: 'A staff note' });
    await desk.sent();
    const mails = smtp.to('kim@home.example');
    expect(mails.map(({ text }) => text?.split('\n')[0])).toEqual(['Ich frage nach.', 'Es ist <b>bezahlt</b>.']);
    expect(mails[1]).toMatchObject({
      from: { value: [{ name: 'Restposten', address: 'desk@desk.example' }] },
      subject: 'Restposten hat Ihnen geantwortet',
      text: expect.stringContaining(`https://desk.example/?entry=outlet&c=${chat.id}`),
      html: expect.stringMatching(/lang="de".*&lt;b&gt;bezahlt/s),
    });
    expect(JSON.stringify(mails)).not.toMatch(/staff note|reviewer|A-1/);
  });

  it('gets one mail for several replies, without those that they had on screen, and none if they saw all', async () => {
    const { smtp, hurry } = await open({}, { customersAfter: '1h' });
    const chat = await rig.chat(kim);
    const { takeovers, sessions } = rig.engine;
    const reply = (text: string) => takeovers.reply(operator, chat.id, { text });
    const see = async () => sessions.see(kim, chat.id, { seq: (await chat.events()).at(-1)?.seq ?? 0 });
    await takeovers.takeOver(operator, chat.id);
    await reply('One.');
    await see();
    await reply('Two.');
    await reply('Three.');
    await hurry();
    await reply('Four.');
    await see();
    await hurry();
    expect(smtp.mails.map(({ text }) => text)).toEqual([expect.stringMatching(/^Two\.\n\nThree\.\n\nReplies/)]);
    expect(await desk.deliveries()).toHaveLength(1);
  });

  it('who is asked to confirm gets a link to the builder’s own page', async () => {
    const policy = [{ ...REVIEW_REFUNDS, action: 'confirm' }] as const;
    const { smtp } = await open({
      policy: [...policy],
      notify: { customerUrl: ({ sessionId }) => `https://shop.example/help#${sessionId}` },
    });
    const { chat } = await desk.propose(40, 'A-1', kim);
    await desk.sent();
    expect(smtp.mails).toMatchObject([
      {
        subject: 'Countersign asks you to confirm',
        text: expect.stringMatching(
          new RegExp(`^Please confirm: Refund \\$40 on A-1.*https://shop.example/help#${chat.id}`, 's'),
        ),
      },
    ]);
  });
});

describe('a link that sets a password', () => {
  const password = 'correct horse battery';
  const secretIn = (text = '') => /#invitation=(\S+)/.exec(text)?.[1] ?? '';
  const use = (text?: string) => rig.engine.signIns.withLink({ invitation: secretIn(text), password });

  it('is mailed with an invitation, is stored nowhere, and ends with the one that the admin was shown', async () => {
    const { smtp } = await open();
    const { path, isMailed } = await rig.engine.accounts.invite(admin, { email: 'ana@desk.example', roles: [] });
    await desk.sent();
    const [mail] = smtp.mails;
    const rows = await rig.store.database.rows(
      'SELECT d.*, e.data FROM countersign.deliveries d, countersign.events e',
    );
    expect([isMailed, mail?.subject, JSON.stringify(rows).includes('cs_invitation')]).toEqual([
      true,
      'You are invited to Countersign',
      false,
    ]);
    expect((await use(mail?.text)).user.claims.email).toBe('ana@desk.example');
    await expect(use(path)).rejects.toMatchObject({ code: 'not_found' });
  });

  it('can be asked for three times in a row, and the reply is the same for a stranger', async () => {
    const { smtp, hire, readers } = await open();
    await hire(['ana', 'reviewer']);
    const ask = (name: string) => rig.engine.signIns.askForReset({ email: `${name}@desk.example` });
    for (const name of ['nobody', 'ana', 'ana', 'ana']) await ask(name);
    await expect(ask('ana')).rejects.toMatchObject({ code: 'rate_limited' });
    await desk.sent();
    expect(readers()).toEqual(Array(3).fill('ana@desk.example'));
    await use(smtp.mails[0]?.text);
    await expect(use(smtp.mails[1]?.text)).rejects.toMatchObject({ code: 'not_found' });
    const [latest] = await desk.deliveries();
    await rig.engine.deliveries.resend(operator, latest?.id ?? '');
    await desk.sent();
    expect([smtp.mails.length, (await desk.deliveries())[0]]).toMatchObject([
      3,
      { status: 'delivered', lastError: expect.stringMatching(/^Not sent again/) },
    ]);
  });

  it('is not mailed without a publicUrl, which the config is warned of', async () => {
    await open({ publicUrl: undefined });
    const { isMailed } = await rig.engine.accounts.invite(admin, { email: 'ana@desk.example', roles: [] });
    expect([isMailed, await desk.deliveries(), rig.compiled?.warnings]).toEqual([
      false,
      [],
      [expect.stringContaining('`publicUrl`')],
    ]);
  });
});
