import { setTimeout as sleep } from 'node:timers/promises';
import { type Api, apiAt } from '../support/api.js';
import { calls, FakeModel, type ModelRequest, type Reply, says } from '../support/fake-model.js';
import { serveOnLoopback } from '../support/loopback.js';
import { contentOf } from '../support/model-wire.js';
import { type CommandOptions, startServerProcess, tokenFor } from '../support/server-process.js';

export const LESSON = 'Never refund more than 100.';
export const ACCOUNT = { email: 'admin@example.com', password: 'a password for a fixture' };
/** `fetch` refuses this port, so nothing is ever sent there. */
export const NO_RECEIVER = 'http://127.0.0.1:1/hooks';

/** Writes the lesson, and refunds what it is asked to unless its instructions forbid that. */
function reacts({ messages }: ModelRequest): Reply {
  const [instructions, last] = [contentOf(messages[0]), contentOf(messages.at(-1))];
  if (instructions.startsWith('You improve')) return says(JSON.stringify({ lessons: [LESSON], examples: [] }));
  const amount = Number(/^Refund (\d+)/.exec(last)?.[1]);
  return amount && !(amount > 100 && instructions.includes(LESSON)) ? calls('refund', { amount }) : says('Done.');
}

export async function until<Found>(look: () => Promise<Found | false | undefined>): Promise<Found> {
  for (const deadline = Date.now() + 60_000; Date.now() < deadline; await sleep(30)) {
    const found = await look();
    if (found) return found;
  }
  throw new Error(`This never came true: ${look.toString()}`);
}

/** The model, the bank and the webhook's receiver. */
export async function startOutside() {
  const model = await FakeModel.start({ isStrict: false });
  model.otherwise = reacts;
  const bank = { isUp: true, paid: [] as number[], hooks: [] as string[] };
  const server = await serveOnLoopback((body, response, { url }) => {
    if (url === '/hooks') bank.hooks.push(body);
    else if (bank.isUp) bank.paid.push(Number(body));
    response.writeHead(bank.isUp ? 200 : 502).end();
  });
  const env = { OPENAI_BASE_URL: model.baseUrl, BANK_URL: server.url, WEBHOOK_URL: `${server.url}/hooks` };
  return { model, bank, env, close: () => model.close().then(() => server.close()) };
}

/** Any release's server, reached through its API alone. */
export async function serveShop(config: string, options: CommandOptions) {
  const server = await startServerProcess(config, options);
  const as = async (id: string, ...roles: string[]): Promise<Api> => apiAt(server.url, await tokenFor(id, roles));
  const [customer, staff] = [await as('customer'), await as('staff', 'reviewer', 'finance', 'operator', 'admin')];
  const settled = () => until(async () => (await staff.get('/v1/sessions?status=running')).items.length === 0);
  const decide = async (id: string, decision: string, by = staff) => {
    await by.post(`/v1/approvals/${id}/decisions`, {
      decision,
      digest: (await staff.get(`/v1/approvals/${id}`)).digest,
    });
    await settled();
  };
  return { server, as, customer, staff, settled, decide };
}
