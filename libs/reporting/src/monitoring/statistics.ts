import type { Runtime } from '@app/engine';
import { type CallCounts, type Outcome, Refusal, type Statistics, type StatisticsQuery } from '@app/protocol';
import type { ApprovalCount, Range, Spent } from '@app/store';
import { bucketsOf } from './buckets.js';
import { costsOf } from './costs.js';
import { percentilesOf } from './percentiles.js';

const DAY_MS = 86_400_000;

const COUNTED_AS: Record<Outcome, keyof CallCounts> = {
  ok: 'ran',
  marked_done: 'ran',
  output_blocked: 'ran',
  error: 'failed',
  check_failed: 'failed',
  marked_failed: 'failed',
  invalid: 'failed',
  stopped: 'stopped',
  answered: 'stopped',
  blocked: 'stopped',
  denied: 'stopped',
  duplicate: 'stopped',
  rejected: 'stopped',
  expired: 'stopped',
  withdrawn: 'stopped',
  stale: 'stopped',
  unavailable: 'stopped',
  cancelled: 'stopped',
  unknown: 'open',
};

type Counted = { count: number };
type CountedCalls = (Counted & { outcome: Outcome | null })[];

const total = (rows: Counted[]): number => rows.reduce((sum, { count }) => sum + count, 0);
const costOf = (rows: { cost: number }[]): number => rows.reduce((sum, { cost }) => sum + cost, 0);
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

function callCountsOf(calls: CountedCalls): CallCounts {
  const counts = countBy(calls, ({ outcome }) => (outcome ? COUNTED_AS[outcome] : 'open'));
  return { ran: 0, failed: 0, stopped: 0, open: 0, ...counts };
}

function successOf(calls: CountedCalls): Statistics['steps'] {
  const { ran: succeeded, failed } = callCountsOf(calls);
  return { succeeded, failed, successRate: share(succeeded, succeeded + failed) };
}

const isDecided = ({ waits }: ApprovalCount): boolean => waits.length > 0;

function ruleOf(rule: string | null, cards: ApprovalCount[]): Statistics['rules'][number] {
  const { approved = 0, pending: open = 0 } = countBy(cards, ({ status }) => status);
  const decided = cards.filter(isDecided);
  return {
    rule,
    cards: total(cards),
    decided: total(decided),
    approved,
    open,
    approvalRate: share(approved, total(decided)),
    editRate: share(total(decided.filter(({ edited }) => edited)), total(decided)),
    p50Seconds: percentilesOf(decided.map(({ waits }) => waits))(0.5),
  };
}

function rangeOf(query: StatisticsQuery): Range & { size: number } {
  const to = query.to ? Date.parse(query.to) : Date.now() + 1;
  const from = query.from ? Date.parse(query.from) : to - DAY_MS;
  if (from >= to) throw new Refusal('invalid', 'from: must be before to.', { field: 'from' });
  return { from, to, ...bucketsOf(from, to, query.timeZone) };
}

export async function statisticsOf(
  { store: { statistics }, settings }: Runtime,
  query: StatisticsQuery,
): Promise<Statistics> {
  const range = rangeOf(query);
  // One at a time, so that a long range holds one connection and leaves the rest to the sessions.
  const { runs, usage, calls, approvals } = await statistics.activity(range);
  const spent: Spent[] = [
    ...usage.map((row) => ({ ...row, tokens: row.inputTokens + row.outputTokens, unpricedTokens: null })),
    ...(await statistics.dryRunCosts(range)),
    ...(await statistics.reportedCosts(range)),
  ];
  const cards = approvals.filter(({ holdsBack }) => holdsBack);
  const advice = approvals.filter(({ verdict, status }) => verdict && ['approved', 'rejected'].includes(status));
  const unsure = total(advice.filter(({ verdict }) => verdict === 'unsure'));
  const agreed = total(
    advice.filter(({ verdict, status }) => verdict === (status === 'approved' ? 'approve' : 'reject')),
  );
  const used = (field: 'inputTokens' | 'outputTokens' | 'cost'): number =>
    usage.reduce((sum, row) => sum + row[field], 0);
  const waited = percentilesOf(cards.map(({ waits }) => waits));
  const toolCalls = calls.filter(({ target }) => !target);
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
      modelCalls: total(usage),
      inputTokens: used('inputTokens'),
      outputTokens: used('outputTokens'),
      cost: used('cost'),
    },
    costs: costsOf(spent, settings),
    calls: { total: total(toolCalls), ...callCountsOf(toolCalls) },
    steps: successOf(calls),
    tools: groups(toolCalls, ({ tool }) => tool).map(([tool, own]) => ({
      tool,
      calls: total(own),
      ...callCountsOf(own),
      byOutcome: countBy(own, ({ outcome }) => outcome ?? 'open'),
      successRate: successOf(own).successRate,
    })),
    handoffs: groups(handoffs, ({ from, to }) => JSON.stringify([from, to])).flatMap(([, own]) =>
      own.slice(0, 1).map((one) => ({ ...one, count: total(own) })),
    ),
    queue: await statistics.queue(),
    timeToDecision: { decided: total(cards.filter(isDecided)), p50Seconds: waited(0.5), p95Seconds: waited(0.95) },
    advice: { given: total(advice), unsure, agreed, agreementRate: share(agreed, total(advice) - unsure) },
    rules: groups(cards, ({ rule }) => rule)
      .map(([rule, own]) => ruleOf(rule, own))
      .toSorted((one, other) => other.cards - one.cards),
    bucketSeconds: range.size / 1000,
    series: range.starts.map((start, index) => {
      const isIn = ({ bucket }: { bucket: number }): boolean => bucket === index;
      return {
        at: new Date(start).toISOString(),
        runs: total(runs.filter(isIn)),
        failed: total(runs.filter(isIn).filter(({ failure }) => failure)),
        cost: costOf(usage.filter(isIn)),
        totalCost: costOf(spent.filter(isIn)),
        cards: total(approvals.filter(isIn)),
      };
    }),
  };
}
