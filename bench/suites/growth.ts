import { setTimeout } from 'node:timers/promises';
import pg from 'pg';
import { apiAt } from '../../e2e/support/api.js';
import { query } from '../../e2e/support/postgres.js';
import { tokenFor } from '../../e2e/support/server-process.js';
import { approveEverything, Customer, startNode } from '../contenders/countersign.js';
import type { Lab } from '../lab.js';
import { median, now, repeat, rounded, timed } from '../measure.js';
import { fillWeek } from './growth-data.js';

const SAMPLES = 21;
/** For what reads a large share of the sessions. */
const SLOW_SAMPLES = 3;
const DAY_MS = 86_400_000;

/** Leaves the database as a release without search indexes or totals had it. */
const UNDO_MIGRATIONS = `DROP FUNCTION countersign.trigrams, countersign.outdate_totals, countersign.period_of(text),
    countersign.period_of(timestamptz) CASCADE;
  DROP TABLE countersign.run_totals, countersign.usage_totals, countersign.call_totals, countersign.approval_totals,
    countersign.untotalled_rows, countersign.stale_periods, countersign.totals_progress;
  DELETE FROM countersign.migrations WHERE name ~ '^(Search|Statistics)'`;
const TOTALS = `SELECT until > extract(epoch FROM now() - interval '30 minutes') * 1000 AS "isReady",
    (SELECT sum(pg_total_relation_size(oid))::float8 FROM pg_class WHERE relname ~ '_totals$') AS bytes
  FROM countersign.totals_progress`;
const INDEXES = `SELECT count(*) = 2 AS "isReady", sum(pg_relation_size(indexrelid))::float8 AS bytes FROM pg_index
  WHERE indisvalid AND indexrelid IN (to_regclass('countersign.events_search'), to_regclass('countersign.sessions_search'))`;

/** The build itself waits for transactions, and pg-boss takes turns by advisory locks. */
const LOCK_WAIT = `SELECT coalesce(max(extract(epoch FROM clock_timestamp() - waitstart)), 0)::float8 * 1000 AS ms
  FROM pg_locks WHERE NOT granted AND locktype NOT IN ('virtualxid', 'advisory')`;

/** Looks every 10 ms. The result stops that, and gives the longest wait for a lock that it saw. */
async function watchLocks(url: string): Promise<() => Promise<number>> {
  const client = new pg.Client(url);
  await client.connect();
  const stopping = new AbortController();
  const watching = (async () => {
    let longest = 0;
    while (!stopping.signal.aborted) {
      longest = Math.max(longest, (await client.query<{ ms: number }>(LOCK_WAIT)).rows[0]?.ms ?? 0);
      await setTimeout(10);
    }
    await client.end();
    return longest;
  })();
  return () => {
    stopping.abort();
    return watching;
  };
}

/** Starts a node, which migrates, and stops it once it has built the totals and the indexes. */
async function upgrade(lab: Lab, url: string): Promise<Record<string, number>> {
  const started = now();
  const seconds = (): number => rounded((now() - started) / 1000);
  const built = async (name: string, progress: string): Promise<Record<string, number>> => {
    for (;;) {
      const [state] = await query<{ isReady: boolean; bytes: number }>(url, progress);
      if (state?.isReady)
        return { [`${name}, ready after s`]: seconds(), [`${name}, MB`]: rounded(state.bytes / 2 ** 20) };
      await setTimeout(500);
    }
  };
  const node = await startNode(lab, url);
  const serving = seconds();
  const [totals, indexes] = await Promise.all([built('totals', TOTALS), built('search indexes', INDEXES)]);
  await node.kill('SIGTERM');
  return { 'node, ready after s': serving, ...totals, ...indexes };
}

const searching = (words: string): string => `/v1/sessions?search=${encodeURIComponent(words)}`;

/** A node that was serving before the migrations, and goes on with cycles while a second one applies them. */
async function deployment(lab: Lab, sessions: number) {
  const url = await lab.newDatabase();
  const server = await startNode(lab, url);
  const [reviewer, customer] = [await approveEverything(server.url), await Customer.connect(server.url, 'customer')];
  const cycle = async () => customer.say(await customer.openSession(), 'A-1');
  await cycle();
  await query(url, UNDO_MIGRATIONS);
  await fillWeek(url, sessions);
  const [some] = await query<{ id: string }>(url, `SELECT id FROM countersign.sessions WHERE "userId" = 'customer-99'`);

  const before = await repeat(15, 1, () => timed(cycle));
  const longestLockWait = await watchLocks(url);
  const during: number[] = [];
  const upgrading = upgrade(lab, url);
  for (let isOver = false; !isOver;) {
    during.push(await timed(cycle));
    isOver = await Promise.race([upgrading.then(() => true), setTimeout(100, false)]);
  }
  const figures = {
    ...(await upgrading),
    'longest wait for a lock, ms': rounded(await longestLockWait()),
    'cycle before, median ms': rounded(median(before)),
    'cycle before, slowest ms': rounded(Math.max(...before)),
    'cycles meanwhile': during.length,
    'cycle meanwhile, median ms': rounded(median(during)),
    'cycle meanwhile, slowest ms': rounded(Math.max(...during)),
  };
  for (const { socket } of [reviewer, customer]) socket.close();
  console.log(`${sessions} sessions`, figures);
  return { server, staff: apiAt(server.url, await tokenFor('staff', ['operator'])), id: some?.id ?? '', sessions };
}

const dateIn = (days: number): string => new Date(Date.now() + days * DAY_MS).toISOString().slice(0, 10);

const FINDS_NONE = ['a word that no session has', 'two common words that never meet'];

/** What is timed: the route, given a session's id, and how many times. */
const REQUESTS: Record<string, [route: (id: string) => string, samples?: number]> = {
  'a word that no session has': [() => searching('zeppelin')],
  "one order's number": [() => searching('A-100693')],
  "one customer's name": [() => searching('muller')],
  'two Chinese characters': [() => searching('退款')],
  "the end of a session's id": [(id) => searching(id.slice(-8))],
  'a common word and a rare one': [() => searching('refunded 100693')],
  'a phrase, with `text`': [() => '/v1/sessions?text=order%20A-100693'],
  'a word in 1% of sessions': [() => searching('warranty')],
  'a word in every session': [() => searching('refund')],
  'two common words that never meet': [() => searching('kettle jacket'), SLOW_SAMPLES],
  "a week's statistics, up to this instant": [
    () => `/v1/statistics?from=${new Date(Date.now() - 7 * DAY_MS).toISOString()}`,
  ],
  "a week's statistics, as the console asks": [() => `/v1/statistics?from=${dateIn(-6)}&to=${dateIn(1)}&timeZone=UTC`],
};

/** A wrong answer could be a fast one. */
function checkAnswer(name: string, answer: { items: unknown[] } | { runs: { total: number } }, sessions: number): void {
  const isRight =
    'items' in answer ? (answer.items.length === 0) === FINDS_NONE.includes(name) : answer.runs.total >= sessions;
  if (!isRight) throw new Error(`The answer to "${name}" is wrong.`);
}

/** Search and statistics at 10,000 and at 100,000 sessions, measured in turns. */
export async function growth(lab: Lab): Promise<void> {
  const sides = [await deployment(lab, 10_000), await deployment(lab, 100_000)];
  const table: Record<string, object> = {};
  for (const [name, [route, samples = SAMPLES]] of Object.entries(REQUESTS)) {
    for (const { staff, id, sessions } of sides) checkAnswer(name, await staff.get(route(id)), sessions);
    const times = sides.map((): number[] => []);
    for (let sample = 0; sample < samples; sample += 1)
      for (const [side, { staff, id }] of sides.entries()) times[side]?.push(await timed(() => staff.get(route(id))));
    const [small = Number.NaN, large = Number.NaN] = times.map(median);
    table[name] = { '10,000, ms': rounded(small), '100,000, ms': rounded(large), growth: rounded(large / small) };
  }
  console.table(table);
  for (const { server } of sides) await server.kill('SIGTERM');
}
