import { type Outcome, Refusal, type Statistics, type StatisticsQuery } from '@app/protocol';
import type { Range, Store } from '@app/store';

const DAY_MS = 86_400_000;
const BUCKET_SECONDS = [60, 300, 900, 3600, 21_600, 86_400, 604_800];
const MAX_BUCKETS = 90;

const SUCCEEDED: (Outcome | null)[] = ['ok', 'marked_done', 'output_blocked'];
const FAILED: (Outcome | null)[] = ['error', 'check_failed', 'marked_failed', 'invalid'];

type Counted = { count: number };

const total = (rows: Counted[]): number => rows.reduce((sum, { count }) => sum + count, 0);
const share = (part: number, whole: number): number | null => (whole > 0 ? part / whole : null);

function groups<Row, Key>(rows: Row[], keyOf: (row: Row) => Key): [Key, Row[]][] {
  const grouped = new Map<Key, Row[]>();
  for (const row of rows) {
    const group = grouped.get(keyOf(row)) ?? [];
    grouped.set(keyOf(row), group);
    group.push(row);
  }
  return [...grouped];
}

function countBy<Row extends Counted>(rows: Row[], keyOf: (row: Row) => string | null): Record<string, number> {
  return Object.fromEntries(groups(rows, keyOf).flatMap(([key, group]) => (key === null ? [] : [[key, total(group)]])));
}

function successOf(calls: (Counted & { outcome: Outcome | null })[]): Statistics['steps'] {
  const succeeded = total(calls.filter(({ outcome }) => SUCCEEDED.includes(outcome)));
  const failed = total(calls.filter(({ outcome }) => FAILED.includes(outcome)));
  return { succeeded, failed, successRate: share(succeeded, succeeded + failed) };
}

function rangeOf(query: StatisticsQuery): Range {
  const to = query.to ? Date.parse(query.to) : Date.now() + 1;
  const from = query.from ? Date.parse(query.from) : to - DAY_MS;
  if (from >= to) throw new Refusal('invalid', 'from: must be before to.', { field: 'from' });
  const shortest = (to - from) / 1000 / MAX_BUCKETS;
  return { from, to, bucketMs: 1000 * (BUCKET_SECONDS.find((seconds) => seconds >= shortest) ?? Math.ceil(shortest)) };
}

export async function statisticsOf({ statistics }: Store, query: StatisticsQuery): Promise<Statistics> {
  const range = rangeOf(query);
  // One at a time, so that a long range holds one connection and leaves the rest to the sessions.
  const runs = await statistics.runs(range);
  const usage = await statistics.usage(range);
  const calls = await statistics.calls(range);
  const rules = await statistics.cardsByRule(range);
  const cards = await statistics.cardsByBucket(range);
  const advice = await statistics.advice(range);
  const unsure = total(advice.filter(({ verdict }) => verdict === 'unsure'));
  const agreed = total(
    advice.filter(({ verdict, status }) => verdict === (status === 'approved' ? 'approve' : 'reject')),
  );
  const used = (field: keyof Statistics['usage']): number => usage.reduce((sum, row) => sum + row[field], 0);
  const { decided = 0, p50Seconds = null, p95Seconds = null } = rules.find(({ isTotal }) => isTotal) ?? {};
  const handoffs = calls.flatMap(({ agent: from, target: to, outcome, count }) =>
    to && outcome === 'ok' ? [{ from, to, count }] : [],
  );

  return {
    from: new Date(range.from).toISOString(),
    to: new Date(range.to).toISOString(),
    runs: {
      total: total(runs),
      byStatus: countBy(runs, ({ status }) => status),
      byFailure: countBy(runs, ({ failure }) => failure),
    },
    usage: {
      modelCalls: used('modelCalls'),
      inputTokens: used('inputTokens'),
      outputTokens: used('outputTokens'),
      cost: used('cost'),
    },
    steps: successOf(calls),
    tools: groups(
      calls.filter(({ target }) => !target),
      ({ tool }) => tool,
    ).map(([tool, own]) => ({
      tool,
      calls: total(own),
      byOutcome: countBy(own, ({ outcome }) => outcome ?? 'open'),
      successRate: successOf(own).successRate,
    })),
    handoffs: groups(handoffs, ({ from, to }) => JSON.stringify([from, to])).flatMap(([, own]) =>
      own.slice(0, 1).map((one) => ({ ...one, count: total(own) })),
    ),
    queue: await statistics.queue(),
    timeToDecision: { decided, p50Seconds, p95Seconds },
    advice: { given: total(advice), unsure, agreed, agreementRate: share(agreed, total(advice) - unsure) },
    rules: rules
      .filter(({ isTotal }) => !isTotal)
      .map((row) => ({
        rule: row.rule,
        cards: row.cards,
        decided: row.decided,
        approvalRate: share(row.approved, row.decided),
        editRate: share(row.edited, row.decided),
        p50Seconds: row.p50Seconds,
      })),
    bucketSeconds: range.bucketMs / 1000,
    series: Array.from({ length: Math.ceil((range.to - range.from) / range.bucketMs) }, (_, index) => {
      const isIn = ({ bucket }: { bucket: number }): boolean => bucket === index;
      return {
        at: new Date(range.from + index * range.bucketMs).toISOString(),
        runs: total(runs.filter(isIn)),
        failed: total(runs.filter(isIn).filter(({ failure }) => failure)),
        cost: usage.find(isIn)?.cost ?? 0,
        cards: total(cards.filter(isIn)),
      };
    }),
  };
}
