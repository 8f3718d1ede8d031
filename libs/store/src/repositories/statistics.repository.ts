import type { Advice, CostPurpose, FailureCode, Outcome, SessionStatus, Statistics } from '@app/protocol';
import type { Database } from '../database/database.js';
import { SCHEMA } from '../entities/columns.js';
import { firstIdAt } from '../ids.js';

/** In milliseconds since the epoch. */
export interface Range {
  from: number;
  to: number;
  /** When each bucket begins, the first at `from`. A row's `bucket` is an index into these. */
  starts: number[];
}

export interface Spent {
  bucket: number;
  purpose: CostPurpose;
  /** Null for a report's sum. */
  model: string | null;
  tokens: number;
  cost: number;
  /** Null where only the cost can tell. */
  unpricedTokens: number | null;
}

/** Of one model's calls that either all cost something, or all cost nothing. */
type SessionUsage = Pick<Spent, 'bucket' | 'purpose' | 'model'> & Statistics['usage'];

export interface CardCounts {
  /** True on the row that sums up all rules. */
  isTotal: boolean;
  rule: string | null;
  cards: number;
  decided: number;
  approved: number;
  open: number;
  edited: number;
  p50Seconds: number | null;
  p95Seconds: number | null;
}

const bucketOf = (column: string): string =>
  `greatest(0, width_bucket((extract(epoch FROM ${column}) * 1000)::float8, $3::float8[]) - 1) AS bucket`;
const IN_RANGE = 'id >= $1 AND id < $2';
const DECIDED = `status IN ('approved', 'rejected', 'answered')`;
const waited = (share: number): string =>
  `percentile_cont(${share}) WITHIN GROUP (ORDER BY extract(epoch FROM "resolvedAt" - "createdAt")) FILTER (WHERE ${DECIDED})`;

/** Counts over a range of time. Ids sort by time, so a range is a stretch of a primary key and needs no index of its own. */
export class StatisticsRepository {
  constructor(private readonly database: Database) {}

  runs({
    from,
    to,
    starts,
  }: Range): Promise<{ bucket: number; status: string; failure: FailureCode | null; count: number }[]> {
    return this.database.rows(
      `SELECT ${bucketOf('"createdAt"')}, status, failure, count(*)::int FROM ${SCHEMA}.runs
       WHERE ${IN_RANGE} AND "parentId" IS NULL GROUP BY 1, 2, 3`,
      [firstIdAt('run', from), firstIdAt('run', to), starts],
    );
  }

  sessionUsage({ from, to, starts }: Range): Promise<SessionUsage[]> {
    const sums = ['inputTokens', 'outputTokens', 'cost'].map(
      (field) => `sum((data->>'${field}')::float8) AS "${field}"`,
    );
    return this.database.rows(
      `SELECT ${bucketOf('at')}, CASE type WHEN 'model.finished' THEN 'conversation' ELSE 'advice' END AS purpose,
         data->>'model' AS model, count(*)::int AS "modelCalls", ${sums.join(', ')} FROM ${SCHEMA}.events
       WHERE at >= $1 AND at < $2 AND type IN ('model.finished', 'approval.advised')
       GROUP BY 1, 2, 3, (data->>'cost')::float8 = 0`,
      [new Date(from), new Date(to), starts],
    );
  }

  /** Calls that cost nothing are summed apart from a model's others. */
  dryRunCosts({ from, to, starts }: Range): Promise<Spent[]> {
    return this.database.rows(
      `SELECT ${bucketOf('"createdAt"')}, purpose, model, sum(tokens) AS tokens, sum(cost) AS cost, NULL AS "unpricedTokens"
       FROM ${SCHEMA}.dry_run_costs WHERE ${IN_RANGE} GROUP BY 1, 2, 3, cost = 0`,
      [firstIdAt('cost', from), firstIdAt('cost', to), starts],
    );
  }

  /** Of the eval jobs whose model calls are not in `dry_run_costs`: those that were published, and those of format 1. */
  reportedCosts({ from, to, starts }: Range): Promise<Spent[]> {
    return this.database.rows(
      `SELECT ${bucketOf('"createdAt"')}, kind AS purpose, NULL AS model, usage.*
       FROM ${SCHEMA}.studies job,
         json_to_record(coalesce(evaluation->'usage', learning->'usage')) AS usage(tokens float8, cost float8, "unpricedTokens" float8)
       WHERE ${IN_RANGE} AND usage.tokens IS NOT NULL
         AND NOT EXISTS (SELECT FROM ${SCHEMA}.dry_run_costs WHERE "evalJobId" = job.id)`,
      [firstIdAt('stu', from), firstIdAt('stu', to), starts],
    );
  }

  calls({
    from,
    to,
  }: Range): Promise<{ agent: string; tool: string; target: string | null; outcome: Outcome | null; count: number }[]> {
    return this.database.rows(
      `SELECT agent, tool, target, outcome, count(*)::int FROM ${SCHEMA}.calls
       WHERE ${IN_RANGE} AND kind <> 'withdrawal' GROUP BY 1, 2, 3, 4 ORDER BY 2, 1, 3`,
      [firstIdAt('call', from), firstIdAt('call', to)],
    );
  }

  /** Of the approvals that hold a call or a handoff back. */
  cardsByRule({ from, to }: Range): Promise<CardCounts[]> {
    return this.database.rows(
      `SELECT grouping(rule) = 1 AS "isTotal", rule, count(*)::int AS cards,
         count(*) FILTER (WHERE ${DECIDED})::int AS decided,
         count(*) FILTER (WHERE status = 'approved')::int AS approved,
         count(*) FILTER (WHERE status = 'pending')::int AS open,
         count(*) FILTER (WHERE ${DECIDED} AND edited)::int AS edited,
         ${waited(0.5)} AS "p50Seconds", ${waited(0.95)} AS "p95Seconds"
       FROM ${SCHEMA}.approvals WHERE ${IN_RANGE} AND kind IN ('tool', 'handoff') GROUP BY ROLLUP (rule) ORDER BY cards DESC, rule`,
      [firstIdAt('apr', from), firstIdAt('apr', to)],
    );
  }

  advice({
    from,
    to,
  }: Range): Promise<{ verdict: Advice['verdict']; status: 'approved' | 'rejected'; count: number }[]> {
    return this.database.rows(
      `SELECT advice->>'verdict' AS verdict, status, count(*)::int FROM ${SCHEMA}.approvals
       WHERE ${IN_RANGE} AND advice IS NOT NULL AND status IN ('approved', 'rejected') GROUP BY 1, 2`,
      [firstIdAt('apr', from), firstIdAt('apr', to)],
    );
  }

  cardsByBucket({ from, to, starts }: Range): Promise<{ bucket: number; count: number }[]> {
    return this.database.rows(
      `SELECT ${bucketOf('"createdAt"')}, count(*)::int FROM ${SCHEMA}.approvals WHERE ${IN_RANGE} GROUP BY 1`,
      [firstIdAt('apr', from), firstIdAt('apr', to), starts],
    );
  }

  /** The open approvals that wait for a reviewer. */
  async queue(): Promise<Statistics['queue']> {
    const [queue] = await this.database.rows<Statistics['queue']>(
      `SELECT count(*)::int AS depth, extract(epoch FROM clock_timestamp() - min("createdAt"))::float8 AS "oldestSeconds"
       FROM ${SCHEMA}.approvals WHERE status = 'pending' AND action = 'review'`,
    );
    return queue ?? { depth: 0, oldestSeconds: null };
  }

  busySessions(): Promise<{ status: SessionStatus; count: number }[]> {
    return this.database.rows(`SELECT status, count(*)::int FROM ${SCHEMA}.sessions WHERE status <> 'idle' GROUP BY 1`);
  }
}
