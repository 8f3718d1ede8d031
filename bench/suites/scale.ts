import { apiAt } from '../../e2e/support/api.js';
import { query } from '../../e2e/support/postgres.js';
import { tokenFor } from '../../e2e/support/server-process.js';
import { Customer, startNode } from '../contenders/countersign.js';
import type { Lab } from '../lab.js';
import { median, repeat, residentMegabytes, rounded, timed } from '../measure.js';

const OPEN_CARDS = 100_000;
const SAMPLES = 300;
const TABLES = ['sessions', 'runs', 'messages', 'history', 'calls', 'approvals', 'events'];

/** Copies one paused session, with every row that it has, under new ids and new owners. */
async function multiply(url: string, sessionId: string): Promise<void> {
  for (const table of TABLES) {
    const renamed = `regexp_replace(to_json(t)::text, '(ses|run|msg|call|apr)_[0-9a-f]{8}([0-9a-f]{24})', '\\1_' || lpad(to_hex(n), 8, '0') || '\\2', 'g')`;
    await query(
      url,
      `INSERT INTO countersign.${table}
       SELECT copy.* FROM generate_series(1, ${OPEN_CARDS}) n, countersign.${table} t,
         json_populate_record(null::countersign.${table}, replace(${renamed}, '"customer"', '"customer-' || n || '"')::json) copy
       WHERE t."${table === 'sessions' ? 'id' : 'sessionId'}" = $1`,
      [sessionId],
    );
  }
  await query(url, 'VACUUM ANALYZE');
  await query(url, 'CHECKPOINT');
}

async function deployment(lab: Lab, isFull: boolean) {
  const url = await lab.newDatabase();
  const server = await startNode(lab, url);
  const staff = apiAt(server.url, await tokenFor('staff', ['reviewer', 'operator']));
  const customer = await Customer.connect(server.url, 'customer');
  const pause = async (): Promise<string> => {
    const sessionId = await customer.openSession();
    const waiting = new Promise<void>((resolve) =>
      customer.socket.on('event', ({ type }) => type === 'run.waiting' && resolve()),
    );
    await Promise.all([customer.ask('message:send', { sessionId, text: 'A-1' }), waiting]);
    customer.socket.off('event');
    return sessionId;
  };
  // A page's worth stays open on both sides, so that both pages are full.
  const [first = ''] = await repeat(100, 1, pause);
  if (isFull) await multiply(url, first);
  const times = { 'queue page': [] as number[], 'session list': [] as number[], decision: [] as number[] };
  return {
    times,
    async measure(): Promise<void> {
      const [card] = (await staff.get(`/v1/approvals?sessionId=${await pause()}`)).items;
      times['queue page'].push(await timed(() => staff.get('/v1/approvals?decidable=true')));
      times['session list'].push(await timed(() => staff.get('/v1/sessions')));
      const completed = new Promise<void>((resolve) =>
        customer.socket.on('event', ({ type }) => type === 'run.completed' && resolve()),
      );
      times.decision.push(
        await timed(() =>
          staff.post(`/v1/approvals/${card.id}/decisions`, { decision: 'approve', digest: card.digest }),
        ),
      );
      await completed;
    },
    async close(): Promise<Record<string, number>> {
      const memory = residentMegabytes(server.child.pid);
      customer.socket.close();
      await server.kill('SIGTERM');
      const [counts] = await query<Record<string, number>>(
        url,
        `SELECT (SELECT count(*)::int FROM countersign.approvals WHERE status = 'pending') AS "open cards", (SELECT count(*)::int FROM countersign.events) AS events`,
      );
      const medians = Object.entries(times).map(([name, values]) => [`${name}, ms`, rounded(median(values), 2)]);
      return { ...counts, ...Object.fromEntries(medians), 'memory, MB': rounded(memory) };
    },
  };
}

/** A nearly empty database and a full one, each behind a node of its own, measured in turns. */
export async function scale(lab: Lab): Promise<void> {
  const [small, full] = [await deployment(lab, false), await deployment(lab, true)];
  await repeat(SAMPLES, 1, () => small.measure().then(() => full.measure()));
  console.table({ small: await small.close(), full: await full.close() });
}
