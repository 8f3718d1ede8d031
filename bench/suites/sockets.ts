import { query } from '../../e2e/support/postgres.js';
import { Customer, startNode } from '../contenders/countersign.js';
import type { Lab } from '../lab.js';
import { median, repeat, residentMegabytes, rounded, timed } from '../measure.js';

const SOCKETS = 2000;
const RUNS = 500;

/** Many sockets on one node, and many runs that all wait 2 seconds for the model. */
export async function sockets(lab: Lab): Promise<void> {
  const url = await lab.newDatabase();
  const server = await startNode(lab, url);
  const chats = await repeat(SOCKETS, 50, async (index) => {
    const customer = await Customer.connect(server.url, `customer-${index}`);
    return { customer, sessionId: await customer.openSession() };
  });
  let peak = 0;
  const watch = setInterval(() => (peak = Math.max(peak, residentMegabytes(server.child.pid))), 250);
  const times = await Promise.all(
    chats.slice(0, RUNS).map(({ customer, sessionId }) => timed(() => customer.say(sessionId, 'slow'))),
  );
  clearInterval(watch);
  // A run that had waited for a worker's slot would have begun its model call after another's had ended.
  const [overlap] = await query<{ most: number }>(
    url,
    `WITH calls AS (SELECT at - (data->>'ms')::int * interval '1 ms' AS began, at AS ended FROM countersign.events WHERE type = 'model.finished')
     SELECT max((SELECT count(*) FROM calls other WHERE other.began <= one.began AND other.ended > one.began))::int AS most FROM calls one`,
  );
  const connected = chats.filter(({ customer }) => customer.socket.connected).length;
  for (const { customer } of chats) customer.socket.close();
  await server.kill('SIGTERM');
  console.table([
    {
      sockets: connected,
      finished: times.length,
      'most model calls at once': overlap?.most,
      'p50, ms': rounded(median(times), 0),
      'slowest, ms': rounded(Math.max(...times), 0),
      'peak memory, MB': rounded(peak, 0),
    },
  ]);
}
