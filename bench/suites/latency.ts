import { approveEverything, Customer, startNode } from '../contenders/countersign.js';
import type { Lab } from '../lab.js';
import { median, now, percentile, repeat, rounded } from '../measure.js';

const WARM_UP = 100;
const SAMPLES = 500;

const sample = async (measure: () => Promise<number>): Promise<number[]> =>
  (await repeat(WARM_UP + SAMPLES, 1, measure)).slice(WARM_UP);

async function firstByteOfModel({ modelUrl }: Lab): Promise<number> {
  const started = now();
  const body = JSON.stringify({ model: 'fake', messages: [{ role: 'user', content: 'hello' }] });
  const response = await fetch(`${modelUrl}/chat/completions`, { method: 'POST', body });
  const elapsed = now() - started;
  await response.text();
  return elapsed;
}

/** One conversation at a time, measured from the client's side of the socket. */
export async function latency(lab: Lab): Promise<void> {
  const server = await startNode(lab, await lab.newDatabase());
  let decidedAt = 0;
  const reviewer = await approveEverything(server.url, () => (decidedAt = now()));
  // An operator sees the tool's output, in which it says when it was entered.
  const customer = await Customer.connect(server.url, 'customer', ['operator']);

  const toToolStart = await sample(async () => {
    let enteredAt = 0;
    const sessionId = await customer.openSession();
    customer.socket.on('event', ({ type, data }) => type === 'tool.finished' && (enteredAt = data.output.at));
    await customer.say(sessionId, 'A-1');
    return enteredAt - decidedAt;
  });
  const direct = median(await sample(() => firstByteOfModel(lab)));
  const toFirstToken = await sample(async () => {
    const sessionId = await customer.openSession();
    const heardAt = new Promise<number>((resolve) => customer.socket.once('delta', () => resolve(now())));
    const sentAt = now();
    await customer.say(sessionId, 'hello');
    return (await heardAt) - sentAt - direct;
  });

  for (const { socket } of [reviewer, customer]) socket.close();
  await server.kill('SIGTERM');
  const row = (values: number[]) => ({
    'p50, ms': rounded(median(values)),
    'p99, ms': rounded(percentile(values, 0.99)),
  });
  console.table({ 'decision to tool start': row(toToolStart), 'added time to first token': row(toFirstToken) });
}
