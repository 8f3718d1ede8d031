import { setTimeout as sleep } from 'node:timers/promises';
import { deskReply } from '../../e2e/support/desk-cycle.js';
import { FakeModel } from '../../e2e/support/fake-model.js';
import { freePort, serveOnLoopback } from '../../e2e/support/loopback.js';
import { createDatabase, type Postgres } from '../../e2e/support/postgres.js';
import { repeat, seeded } from '../measure.js';
import { Cycle, Driver } from './driver.js';
import { Faults } from './faults.js';
import { Node } from './node.js';

export interface ChaosOptions {
  cycles: number;
  concurrency: number;
  /** One fault each time this many more cycles have begun. */
  faultEvery: number;
  /** Fixes the verdicts and the faults. Their timing against the work is the machine's. */
  seed: number;
}

/** Long enough that faults land inside model calls and writes. */
const WORK_MS = 150;

async function tally(driver: Driver, cycle: Cycle) {
  const events: { type: string; data: { messageId?: string } }[] = (
    await driver.request('staff', `/v1/sessions/${cycle.sessionId}/events`)
  ).body.items;
  const cards = await driver.cardsOf(cycle);
  const isUnknown = cards.some(({ kind }) => kind === 'unknown_outcome');
  const isIgnored = (decision: string): boolean => decision === 'approve' && cycle.writes.length === 0 && !isUnknown;
  const isStored = (cardId: string, decision: string): boolean =>
    cards.some(({ id, votes }) => id === cardId && votes[0]?.decision === decision);
  const said = events.filter(({ type }) => type === 'message.user').map(({ data }) => data.messageId);
  const count = (wanted: string): number => events.filter(({ type }) => type === wanted).length;
  return {
    broken: {
      'writes repeated': Math.max(0, cycle.writes.length - 1),
      'writes unapproved': cycle.writes.filter(({ wasApproved }) => !wasApproved).length,
      'messages lost or doubled': Number(said.join() !== cycle.messageId),
      'decisions lost': cycle.acknowledged.filter(
        ({ cardId, decision }) => !isStored(cardId, decision) || isIgnored(decision),
      ).length,
      'sessions stuck': Number(cycle.isStuck),
      'cycles unanswered': Number(count('message.assistant') === 0),
      'runs failed': count('run.failed'),
    },
    seen: {
      'cycles answered': count('message.assistant'),
      'runs delayed': count('run.delayed'),
      writes: cycle.writes.length,
      'unknown outcomes': Number(isUnknown),
    },
  };
}

function sum<Counts extends Record<string, number>>(all: Counts[]): Counts {
  const total: Record<string, number> = {};
  for (const [name, count] of all.flatMap((counts) => Object.entries(counts))) total[name] = (total[name] ?? 0) + count;
  return total as Counts;
}

/** The provider, and the back end that counts the writes. A tool that is told to throw has done its work by then. */
async function startOutside(faults: Faults, bySession: Map<string, Cycle>) {
  const model = await FakeModel.start({ keepsRequests: false });
  model.otherwise = (request, response) =>
    faults.isOn('provider outage') ? void response.writeHead(503).end() : sleep(WORK_MS, deskReply(request));
  let calls = 0;
  const backEnd = await serveOnLoopback(async (body, response) => {
    const { tool, sessionId } = JSON.parse(body);
    const cycle = bySession.get(sessionId);
    if (tool.startsWith('refund')) cycle?.writes.push({ wasApproved: cycle.mayBeApproved });
    const answer = faults.isOn('throwing tools') ? ['throw', 'throw in a timer'][calls++ % 2] : 'ok';
    response.end(await sleep(WORK_MS, answer));
  });
  return { model, backEnd };
}

/** Drives cycles through three nodes while faults strike them, their database and their provider, and counts from outside. */
export async function chaos(postgres: Postgres, options: ChaosOptions) {
  const random = seeded(options.seed);
  const verdicts = Array.from({ length: options.cycles }, () =>
    random() < 0.8 ? ('approve' as const) : ('reject' as const),
  );
  const [faults, bySession] = [new Faults(random), new Map<string, Cycle>()];
  const { model, backEnd } = await startOutside(faults, bySession);
  const env = { OPENAI_BASE_URL: model.baseUrl, OUTSIDE_URL: backEnd.url };
  const url = await createDatabase(postgres.url);
  const nodes: Node[] = [];
  try {
    while (nodes.length < 3) nodes.push(new Node(await freePort(), { database: { url }, env }));
    await Promise.all(nodes.map((node) => node.ready()));
    const victims = { nodes, postgres, databaseName: new URL(url).pathname.slice(1) };
    const driver = await Driver.at(nodes.map((node) => node.url));
    let injected = Promise.resolve();
    const cycles = await repeat(options.cycles, options.concurrency, async (index) => {
      if (index >= options.concurrency && index % options.faultEvery === 0)
        injected = injected.then(() => faults.injectNext(victims));
      const cycle = new Cycle();
      await driver.open(cycle);
      bySession.set(cycle.sessionId, cycle);
      await driver.play(cycle, verdicts[index] ?? 'reject');
      return cycle;
    });
    await injected;
    // A node that wakes gets its chance to do harm before anything is counted.
    await faults.thawed().then(() => sleep(2000));
    const tallies = await repeat(cycles.length, 20, (index) => tally(driver, cycles[index] ?? new Cycle()));
    const broken = {
      ...sum(tallies.map((one) => one.broken)),
      ...sum(nodes.map(({ crashes }) => ({ 'nodes that ended by themselves': crashes }))),
      'malformed model requests': model.faults.length,
    };
    return { broken, seen: sum(tallies.map((one) => one.seen)), faults: faults.counts };
  } finally {
    await Promise.all([...nodes.map((node) => node.stop()), model.close(), backEnd.close()]);
  }
}
