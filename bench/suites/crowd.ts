import { setTimeout as sleep } from 'node:timers/promises';
import { Customer, startNode } from '../contenders/countersign.js';
import { cpuMilliseconds } from '../cpu.js';
import type { Lab } from '../lab.js';
import { median, now, percentile, repeat, residentMegabytes, rounded, seeded } from '../measure.js';
import { FIRST_TOKEN_MS, PACED } from '../paced.js';

const SESSIONS = 1000;
const WARM_UP_MS = 25_000;
const MEASURED_MS = 45_000;
/** Each pause is drawn evenly from none to twice its mean. */
const MEAN_PAUSE_MS = { customer: 10_000, reviewer: 5000 };

class Samples {
  readonly firstToken: number[] = [];
  readonly toolStart: number[] = [];
  peakMegabytes = 0;
}

const spread = (values: number[]): string =>
  values.length === 0
    ? ''
    : `${rounded(median(values), 0)} / ${rounded(percentile(values, 0.99), 0)} (${values.length})`;

/** Customers who ask a question and for a refund in turns, on a model that streams at a real pace. */
export async function crowd(lab: Lab): Promise<void> {
  const server = await startNode(lab, await lab.newDatabase());
  const random = seeded(1);
  const pause = (of: keyof typeof MEAN_PAUSE_MS): Promise<void> => sleep(random() * 2 * MEAN_PAUSE_MS[of]);
  let samples = new Samples();
  const decidedAt = new Map<string, number>();

  const reviewer = await Customer.connect(server.url, 'reviewer', ['reviewer']);
  reviewer.socket.on('approval', async ({ id, callId = '', status, digest }: Record<string, string>) => {
    if (status !== 'pending') return;
    await pause('reviewer');
    decidedAt.set(callId, now());
    await reviewer.ask('approval:decide', { approvalId: id, decision: 'approve', digest });
  });
  await reviewer.ask('approvals:subscribe', {});

  const chats = await repeat(SESSIONS, 50, async (index) => {
    // An operator sees the tool's output, in which it says when it was entered.
    const customer = await Customer.connect(server.url, `customer-${index}`, ['operator']);
    const sessionId = await customer.openSession();
    customer.socket.onAny((_name, { type, data }) => {
      const decided = type === 'tool.finished' && decidedAt.get(data.callId);
      if (decided) samples.toolStart.push(data.output.at - decided);
    });
    const ask = (): Promise<unknown> => {
      const sentAt = now();
      customer.socket.once('delta', () => samples.firstToken.push(now() - sentAt - FIRST_TOKEN_MS));
      return customer.say(sessionId, `${PACED} hello`);
    };
    return { customer, ask, refund: (turn: number) => customer.say(sessionId, `${PACED} A-${turn}`) };
  });

  const watch = setInterval(() => {
    samples.peakMegabytes = Math.max(samples.peakMegabytes, residentMegabytes(server.child.pid));
  }, 2000);
  const measured = async (work: () => Promise<unknown>): Promise<object> => {
    samples = new Samples();
    const [started, cpu] = [now(), cpuMilliseconds(server.child.pid)];
    await work();
    return {
      'first token, p50 / p99 ms': spread(samples.firstToken),
      'tool start, p50 / p99 ms': spread(samples.toolStart),
      'node, cores': rounded((cpuMilliseconds(server.child.pid) - cpu) / (now() - started), 2),
      'peak memory, MB': rounded(samples.peakMegabytes, 0),
    };
  };

  const endsAt = now() + WARM_UP_MS + MEASURED_MS;
  const talking = chats.map(async ({ ask, refund }, index) => {
    await pause('customer');
    for (let turn = index; now() < endsAt; turn += 1) {
      await (turn % 2 ? ask() : refund(turn));
      await pause('customer');
    }
  });
  await sleep(WARM_UP_MS);
  const steady = await measured(() => sleep(MEASURED_MS));
  await Promise.all(talking);
  const together = await measured(() => Promise.all(chats.map(({ ask }) => ask())));

  clearInterval(watch);
  for (const { socket } of [reviewer, ...chats.map(({ customer }) => customer)]) socket.close();
  await server.kill('SIGTERM');
  console.table({ 'each at its own pace': steady, 'all ask in the same instant': together });
}
