import { fileURLToPath } from 'node:url';
import { Chat } from '../../e2e/support/customer-chat.js';
import { calls, FakeModel, says } from '../../e2e/support/fake-model.js';
import { contentOf } from '../../e2e/support/model-wire.js';
import { startServerProcess, tokenFor } from '../../e2e/support/server-process.js';
import { Customer } from '../contenders/countersign.js';
import type { Lab } from '../lab.js';
import { rounded, timed } from '../measure.js';

export const MEMORY_CONFIG = fileURLToPath(new URL('memory.config.mjs', import.meta.url));

const TURNS = 1000;
const WINDOW = 50;
const words = (count: number): string => 'word '.repeat(count);
const mean = (values: number[]): number => values.reduce((sum, value) => sum + value, 0) / values.length;

/** One session on the default budget. A turn is a 300-byte message, a read with 2.2 kB of output, and a 700-byte answer. */
export async function longSession(lab: Lab): Promise<void> {
  const model = await FakeModel.start({ keepsRequests: false });
  let [requestBytes, summaries] = [0, 0];
  model.otherwise = (request) => {
    const [first, last] = [request.messages[0], request.messages.at(-1)];
    if (contentOf(first).startsWith('You summarise')) return says(`${(summaries += 1)} ${words(600)}`);
    requestBytes = JSON.stringify(request).length;
    const [tool = '', order] = contentOf(last).split(' ');
    return ['lookup', 'refund'].includes(tool) ? calls(tool, { order }) : says(words(140));
  };
  const env = { OPENAI_BASE_URL: model.baseUrl };
  const server = await startServerProcess(MEMORY_CONFIG, { database: { url: await lab.newDatabase() }, env });
  const customer = await Customer.connect(server.url, 'customer');

  // So that turn 100 is not slow merely for being early in the process's life.
  const warmUp = await customer.openSession();
  for (let turn = 0; turn < 200; turn += 1) await customer.say(warmUp, `lookup ${turn} ${words(60)}`);
  summaries = 0;

  const sessionId = await customer.openSession();
  const chat = await Chat.open(
    server.url,
    await tokenFor('customer'),
    await tokenFor('reviewer', ['reviewer']),
    sessionId,
  );
  const turns: { ms: number; bytes: number }[] = [];
  for (let turn = 1; turn <= TURNS; turn += 1) {
    const ms = await timed(() =>
      turn === 3 ? chat.say('refund 3') : customer.say(sessionId, `lookup ${turn} ${words(60)}`),
    );
    turns.push({ ms, bytes: requestBytes });
  }
  const [card] = await chat.cards();
  await chat.decide('approve');
  const { execution } = await chat.staff.get(`/v1/approvals/${card?.id}`);

  const around = (turn: number) => {
    const window = turns.slice(turn - WINDOW / 2, turn + WINDOW / 2);
    return {
      'mean request, kB': rounded(mean(window.map(({ bytes }) => bytes)) / 1000),
      'mean turn, ms': rounded(mean(window.map(({ ms }) => ms))),
    };
  };
  console.table(
    Object.fromEntries(
      [100, 250, 500, 750, TURNS - WINDOW / 2].map((turn) => [`turns ${turn - 24}-${turn + 25}`, around(turn)]),
    ),
  );
  const sizes = turns.slice(99).map(({ bytes }) => rounded(bytes / 1000));
  console.log(
    `From turn 100 on, requests were ${Math.min(...sizes)} to ${Math.max(...sizes)} kB. ${summaries} summaries.`,
  );
  console.log(`The card from turn 3 was approved at the end, and its call ${execution.status}.`);
  customer.socket.close();
  await Promise.all([server.kill('SIGTERM'), model.close()]);
}
