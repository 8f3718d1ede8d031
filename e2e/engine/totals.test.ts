import { beforeEach, expect, it, onTestFinished } from 'vitest';
import type { StatisticsQuery } from '@app/protocol';
import { exportData, importData, Store } from '@app/store';
import { anyDatabase } from '../support/database.js';
import { says } from '../support/fake-model.js';
import { PastTraffic } from './past-traffic.js';
import { operator, useRig } from './rig.js';
import { refunds, REVIEW_REFUNDS, Shop } from './shop.js';

const rig = useRig();
let past: PastTraffic;

const iso = (ms: number): string => new Date(ms).toISOString();
const wholePast = (): StatisticsQuery => ({ from: iso(past.start - 3_600_000), to: iso(past.start + past.length) });
const rows = <Row>(text: string, values?: unknown[]) => rig.store.database.rows<Row>(text, values);

async function statistics(query: StatisticsQuery) {
  const { queue: _asOfNow, ...figures } = await rig.engine.monitoring.statistics(operator, query);
  return figures;
}

async function withoutTotals<Result>(read: () => Promise<Result>): Promise<Result> {
  const [progress] = await rows<{ until: string }>('SELECT until FROM countersign.totals_progress');
  await rows('UPDATE countersign.totals_progress SET until = 0');
  const result = await read();
  await rows('UPDATE countersign.totals_progress SET until = $1', [progress?.until]);
  return result;
}

async function expectSameAsRows(): Promise<void> {
  const queries = Array.from({ length: 6 }, (): StatisticsQuery => {
    const [one, other] = [past.instant(), past.instant() + past.pick(0, 0, 7 * 86_400_000)];
    const timeZone = past.pick(undefined, 'Europe/Berlin', 'Asia/Kathmandu');
    return { from: iso(Math.min(one, other)), to: iso(Math.max(one, other) + 1), timeZone };
  });
  for (const query of [wholePast(), { from: '1960-01-01T00:00:00Z', to: '2200-01-01T00:00:00Z' }, ...queries])
    expect(await statistics(query)).toEqual(await withoutTotals(() => statistics(query)));
}

beforeEach(async () => {
  rig.model.will(refunds(40), says('Waiting.'));
  const { id } = await rig.start({ agent: new Shop().billing(), policy: [REVIEW_REFUNDS] });
  await rig.halt();
  await rig.store.totals.catchUp();
  await rows('UPDATE countersign.totals_progress SET until = 0');
  past = new PastTraffic(rig.store, id, 19);
  await past.write(400);
  await rows(`UPDATE countersign.sessions SET status = 'idle' WHERE id <> $1`, [id]);
});

it('gives the figures that the rows give, as cards are decided and sessions are erased or expire', async () => {
  const { totals, eraser } = rig.store;
  await totals.catchUp();
  await expectSameAsRows();
  for (const change of [
    () => past.moveOn(),
    () => eraser.eraseUser({ id: 'past-3', issuer: 'test' }),
    () => past.moveOn(),
    () => eraser.expire(iso(past.start + 3_600_000)),
  ]) {
    const before = await statistics(wholePast());
    await change();
    expect(await statistics(wholePast())).not.toEqual(before);
    await expectSameAsRows();
    await Promise.all([totals.catchUp(), totals.catchUp()]);
    expect(await rows('SELECT FROM countersign.stale_periods')).toEqual([]);
    await expectSameAsRows();
  }
});

it('reads totals in place of the rows that are final, and of open ones once they have ended', async () => {
  await rig.store.totals.catchUp();
  await rows(`UPDATE countersign.calls SET status = 'settled', outcome = 'ok' WHERE status <> 'settled'`);
  await rig.store.totals.catchUp();
  const { tools } = await statistics(wholePast());
  await rows(`UPDATE countersign.calls SET tool = 'unread'`);
  expect((await statistics(wholePast())).tools).toEqual(tools);
});

it("gives Postgres's own percentiles of the time to a decision", async () => {
  await rig.store.totals.catchUp();
  const waited = (share: number): string =>
    `percentile_cont(${share}) WITHIN GROUP (ORDER BY extract(epoch FROM "resolvedAt" - "createdAt"))`;
  const [expected] = await rows<Record<'decided' | 'p50' | 'p95', number>>(
    `SELECT count(*)::int AS decided, ${waited(0.5)} AS p50, ${waited(0.95)} AS p95 FROM countersign.approvals
     WHERE kind IN ('tool', 'handoff') AND status IN ('approved', 'rejected', 'answered')`,
  );
  expect((await statistics(wholePast())).timeToDecision).toEqual({
    decided: expected?.decided,
    p50Seconds: expect.closeTo(expected?.p50 ?? 0, 9),
    p95Seconds: expect.closeTo(expected?.p95 ?? 0, 9),
  });
});

it('counts a call that was stored late, by a session that an outage held up', async () => {
  const stuck = `UPDATE countersign.sessions SET status = $1, "jobId" = $2, "updatedAt" = $3 WHERE "userId" = 'past-0'`;
  await rows(stuck, ['running', 'job', iso(past.start - 1)]);
  await rig.store.totals.catchUp();
  await past.write(20);
  await rows(stuck, ['idle', null, iso(Date.now())]);
  await rig.store.totals.catchUp();
  await expectSameAsRows();
});

it('counts an import into a database that had totals of sessions since deleted', async () => {
  const range = { from: past.start, to: past.start + past.length, starts: [past.start] };
  const { runs, usage, calls } = await rig.store.statistics.activity(range);
  let text = '';
  await exportData(rig.store, (lines) => Promise.resolve(void (text += lines)));
  const target = await Store.open(await anyDatabase(), (error) => expect.fail(String(error)));
  onTestFinished(() => target.close());
  async function* lines(): AsyncIterable<string> {
    yield* text.trim().split('\n');
  }
  await importData(target, lines());
  await target.totals.catchUp();
  await target.database.rows('DELETE FROM countersign.sessions; DELETE FROM countersign.daily_usage');
  await target.totals.catchUp();
  await importData(target, lines());
  expect(await target.statistics.activity(range)).toMatchObject({ runs, usage, calls });
  await target.totals.catchUp();
  expect(await target.statistics.activity(range)).toMatchObject({ runs, usage, calls });
});
