import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { Chat } from '../support/customer-chat.js';
import { embeddedDatabase, postgresUrl, serverDatabase } from '../support/database.js';
import { calls, FakeModel, handsTo, says } from '../support/fake-model.js';
import { type CommandOptions, runCommand, startServerProcess, tokenFor } from '../support/server-process.js';
import type { Changes } from './release.config.js';

const CONFIG = 'e2e/command/release.config.ts';

/** A running server whose one session has a lookup, an approved $20, a rejected $30, and an open card for $500. */
async function deploy(database: CommandOptions['database']) {
  const model = await FakeModel.start();
  const refund = (amount: number) => calls('refund', { amount });
  model.will(handsTo('Billing'), calls('lookup'), refund(20), refund(30), says('No.'), refund(500));
  const server = await startServerProcess(CONFIG, { database, env: { OPENAI_BASE_URL: model.baseUrl } });
  const chat = await Chat.open(server.url, await tokenFor('customer'), await tokenFor('reviewer', ['reviewer']));
  await chat.say('Two refunds, please.');
  await chat.decide('approve');
  await chat.decide('reject');
  await chat.say('And another.');
  const [card] = await chat.cards();
  await model.close();
  const run = (args: string[], changes: Changes, env?: NodeJS.ProcessEnv) =>
    runCommand([...args, '--config', CONFIG], { database, env: { CHANGES: JSON.stringify(changes), ...env } });
  return { server, chat, run, stranded: `stranded  card ${card?.id} in ${chat.id}: ` };
}

let deployment: Awaited<ReturnType<typeof deploy>>;

function itReadsTheData(): void {
  it('doctor lists the card whose tool is gone', async () => {
    expect(await deployment.run(['doctor'], { tool: 'repay' })).toEqual({
      code: 1,
      stdout: `${deployment.stranded}Billing no longer has refund. Map it in renamed.tools.\n1 stranded, 0 warnings.\n`,
      stderr: '',
    });
  });

  it('policy test lists what is newly reviewed, newly allowed, and once rejected', async () => {
    const { code, stdout } = await deployment.run(['policy', 'test'], { swapsPolicy: true });
    const groups = stdout.split('\n\n').map((group) =>
      group
        .replace(/^ {2}\S+ {2}/gm, '')
        .split('\n')
        .toSorted(),
    );
    const [twenty, thirty] = [20, 30].map((amount) => `refund {"amount":${amount}}  review (refunds) -> allow`);
    expect(code).toBe(0);
    expect(groups).toEqual([
      ['Newly reviewed: 1', 'lookup {}  allow -> review (lookups)'],
      ['Newly allowed: 2', twenty, thirty],
      ['Newly allowed, and once rejected by a person: 1', thirty],
      ['', '3 of 5 stored calls would change.'],
    ]);
  });
}

describe('on the embedded database', () => {
  beforeAll(async () => void (deployment = await deploy(await embeddedDatabase())));
  afterAll(() => deployment.server.kill());

  describe('beside the running server', () => {
    itReadsTheData();

    it('doctor lists the card and the session whose agent is gone', async () => {
      const { code, stdout } = await deployment.run(['doctor'], { agent: 'Payments' });
      expect(code).toBe(1);
      expect(stdout).toContain(`${deployment.stranded}Its agent Billing is gone`);
      expect(stdout).toContain(`stranded  session ${deployment.chat.id}: Its agent Billing is gone`);
    });

    it('doctor names the field that a changed schema wants', async () => {
      const { code, stdout } = await deployment.run(['doctor'], { needsReason: true });
      expect(code).toBe(1);
      expect(stdout).toMatch(/no longer fit the schema of refund: .*reason/);
    });

    it('doctor is content once `renamed` maps the old names', async () => {
      const result = await deployment.run(['doctor'], { agent: 'Payments', tool: 'repay', mapsOldNames: true });
      expect(result).toMatchObject({ code: 0, stdout: '0 stranded, 0 warnings.\n' });
    });

    it('doctor warns of a write that no rule covers and of a hosted tool, without failing', async () => {
      const { code, stdout } = await deployment.run(['doctor', '--json'], { hasGaps: true });
      expect(code).toBe(0);
      expect(JSON.parse(stdout).items).toEqual([
        {
          level: 'warning',
          subject: expect.stringContaining('wipe'),
          problem: expect.stringContaining('no rule covers it'),
        },
        { level: 'warning', subject: 'tool Billing.web_search', problem: expect.stringContaining('beyond the gate') },
      ]);
    });

    it("says so when its secret is not the server's", async () => {
      const result = await deployment.run(['doctor'], {}, { COUNTERSIGN_SECRET: 'another' });
      expect(result).toMatchObject({ code: 1, stderr: expect.stringMatching(/answered 401. Set COUNTERSIGN_SECRET/) });
    });
  });

  describe('with the server stopped', () => {
    beforeAll(() => deployment.server.kill('SIGTERM'));
    itReadsTheData();
  });
});

describe.skipIf(!postgresUrl)('on Postgres', () => {
  beforeAll(async () => void (deployment = await deploy(await serverDatabase())));
  afterAll(() => deployment.server.kill());
  itReadsTheData();
});
