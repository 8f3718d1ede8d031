import { afterAll, beforeAll, expect } from 'vitest';
import { parseSettings } from '@app/config';
import { type RunningServer, startServer } from '@app/server';
import { Shop, refunds, REVIEW_REFUNDS } from '../engine/shop.js';
import { type Api, apiAt, socketAt } from '../support/api.js';
import { anyDatabase } from '../support/database.js';
import { FakeModel, says } from '../support/fake-model.js';
import { contentOf } from '../support/model-wire.js';
import { SECRET, tokenFor } from '../support/server-process.js';

/** One server for the file, in this process. Its agent proposes a refund when the customer says "refund". */
export function useServer(extra: () => object | Promise<object> = () => ({})) {
  const sockets: Awaited<ReturnType<typeof socketAt>>[] = [];
  const errors: unknown[] = [];
  let running: RunningServer;
  const site = {
    url: '',
    setupUrl: '',
    /** Every line that the server has logged, as JSON. */
    logs: [] as string[],
    model: undefined as unknown as FakeModel,
    as: async (id: string, ...roles: string[]): Promise<Api> => apiAt(site.url, await tokenFor(id, roles)),
    async socket(token?: string, headers?: Record<string, string>) {
      const connected = await socketAt(site.url, token, headers);
      sockets.push(connected);
      return connected;
    },
    /** A new session of the user `owner`, paused on a card. */
    async paused() {
      const [owner, operator] = [await site.as('owner'), await site.as('operator', 'operator')];
      const { id } = await owner.post('/v1/sessions');
      await owner.post(`/v1/sessions/${id}/messages`, { text: 'refund' });
      await expect.poll(async () => (await owner.get(`/v1/sessions/${id}`)).status, { interval: 5 }).toBe('waiting');
      return { sessionId: id as string, card: (await operator.get(`/v1/approvals?sessionId=${id}`)).items[0] };
    },
  };

  beforeAll(async () => {
    site.model = await FakeModel.start();
    site.model.otherwise = ({ messages }) => (contentOf(messages.at(-1)) === 'refund' ? refunds(40) : says('Fine.'));
    const settings = parseSettings({
      agent: new Shop().billing(),
      provider: { baseUrl: site.model.baseUrl },
      policy: [REVIEW_REFUNDS],
      limits: { messagesPerMinute: 100_000 },
      ...(await extra()),
    });
    const note = (fields: object, message: string) => void site.logs.push(JSON.stringify({ ...fields, message }));
    const log = { info: note, warn: note, error: (fields: object) => void errors.push(fields) };
    running = await startServer({
      settings,
      database: await anyDatabase(),
      host: '127.0.0.1',
      port: 0,
      role: 'both',
      version: '0',
      log,
      secret: SECRET,
    });
    Object.assign(site, { url: running.url, setupUrl: running.setupUrl });
  });
  afterAll(async () => {
    for (const { socket } of sockets) socket.close();
    await running.stop();
    await site.model.close();
    expect(errors).toEqual([]);
  });
  return site;
}
