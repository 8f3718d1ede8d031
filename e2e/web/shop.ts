import { fileURLToPath } from 'node:url';
import { afterAll, afterEach, beforeAll, expect } from 'vitest';
import { apiAt } from '../support/api.js';
import { anyDatabase } from '../support/database.js';
import { calls, FakeModel, type Move, type Reply } from '../support/fake-model.js';
import { freePort, type Loopback, serveOnLoopback } from '../support/loopback.js';
import { type CommandOptions, type ServerProcess, startServerProcess, tokenFor } from '../support/server-process.js';
import { serveSmtp } from '../support/smtp.js';
import { serveHostPage } from './host-page.js';
import { serveProvider } from './provider.js';

export const refunds = (order: string, amount: number, more = {}): Reply =>
  calls('refund', { order, amount, payment: 'card_4242', notify: true, memo: null, ...more });

/** An answer whose stream stays open, after its text, until the test ends it. */
export function slowAnswer(text: string): { reply: Reply; finish: () => void } {
  let finish = () => {};
  const heldUntil = new Promise<void>((resolve) => (finish = resolve));
  return { reply: { text, heldUntil }, finish };
}

/** The built server on a port that it keeps across restarts, with a scripted model and a webhook receiver. */
export class Shop {
  model!: FakeModel;
  receiver!: Loopback;
  /** The path of each request that the receiver got. */
  readonly received: string[] = [];
  /** Another origin, whose page embeds the chat. */
  site!: Loopback;
  provider: Loopback | undefined;
  smtp!: Awaited<ReturnType<typeof serveSmtp>>;
  /** Where else a test means its pages to go. */
  readonly otherOrigins: string[] = [];
  private server!: ServerProcess;
  private options!: CommandOptions & { port: number };

  constructor(private readonly config = 'shop.config.ts') {}

  /** One for all the tests of a file. */
  static forThisFile({ hasProvider = false, config }: { hasProvider?: boolean; config?: string } = {}): Shop {
    const shop = new Shop(config);
    beforeAll(() => shop.open(hasProvider));
    afterEach(() => expect(shop.model.faults.splice(0)).toEqual([]));
    afterAll(() => shop.close());
    return shop;
  }

  get url(): string {
    return this.server.url;
  }

  /** The first admin's link, as the server printed it. */
  get setupPath(): string {
    return /\/console#setup=[\w-]+/.exec(this.server.stdout + this.server.stderr)?.[0] ?? '';
  }

  async close(): Promise<void> {
    await Promise.all([
      this.kill(),
      this.model.close(),
      this.receiver.close(),
      this.site.close(),
      this.smtp.close(),
      this.provider?.close(),
    ]);
  }

  async start(): Promise<void> {
    this.server = await startServerProcess(fileURLToPath(new URL(this.config, import.meta.url)), this.options);
  }

  async kill(): Promise<void> {
    await this.server.kill('SIGKILL');
  }

  async as(user: string, roles: string[] = []) {
    return apiAt(this.url, await tokenFor(user, roles));
  }

  /** Has a customer write through the API, and resolves with the card that the model's moves lead to. */
  async raiseCard(user: string, text: string, ...moves: Move[]): Promise<{ id: string; sessionId: string }> {
    const [customer, staff] = [await this.as(user), await this.as('staff', ['operator'])];
    this.model.will(...moves);
    const { id } = await customer.post('/v1/sessions');
    await customer.post(`/v1/sessions/${id}/messages`, { text });
    await expect.poll(async () => (await staff.get(`/v1/sessions/${id}`)).status).not.toBe('running');
    return (await staff.get(`/v1/approvals?sessionId=${id}`)).items.at(-1);
  }

  /** Resolves once no session has work left, and so the model has been asked all that it will be. */
  async settled(): Promise<void> {
    const staff = await this.as('staff', ['operator']);
    await expect.poll(async () => (await staff.get('/v1/sessions?status=running')).items).toEqual([]);
  }

  async open(hasProvider = false): Promise<void> {
    this.model = await FakeModel.start();
    this.receiver = await serveOnLoopback((_body, response, { url = '' }) => {
      this.received.push(url);
      response.end();
    });
    const port = await freePort();
    const url = `http://127.0.0.1:${port}`;
    this.site = await serveHostPage(url);
    this.provider = hasProvider ? await serveProvider(`${url}/console/signed-in`) : undefined;
    this.smtp = await serveSmtp();
    const env = {
      PUBLIC_URL: url,
      SMTP_URL: this.smtp.url,
      SITE_URL: this.site.url,
      OIDC_ISSUER: this.provider?.url,
      OPENAI_BASE_URL: this.model.baseUrl,
      WEBHOOK_URL: `${this.receiver.url}/hook`,
    };
    this.options = { database: await anyDatabase(), port, env };
    await this.start();
  }
}
