import type { CostPurpose, SessionStatus, Statistics } from '@app/protocol';
import type { Database } from '../database/database.js';
import { SCHEMA } from '../entities/columns.js';
import { firstIdAt } from '../ids.js';
import type { Range } from '../statistics/periods.js';
import { type Activity, readActivity } from '../statistics/read-totals.js';
import { bucketOf, startsOf } from '../statistics/tally-sql.js';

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

const IN_RANGE = 'id >= $1 AND id < $2';

/** Counts over a range of time. Ids sort by time, so a range is a stretch of a primary key and needs no index of its own. */
export class StatisticsRepository {
  constructor(private readonly database: Database) {}

  activity(range: Range): Promise<Activity> {
    return readActivity(this.database, range);
  }

  /** Calls that cost nothing are summed apart from a model's others. */
  dryRunCosts(range: Range): Promise<Spent[]> {
    return this.database.rows(
      `SELECT ${bucketOf('"createdAt"')}, purpose, model, sum(tokens) AS tokens, sum(cost) AS cost, NULL AS "unpricedTokens"
       FROM ${SCHEMA}.dry_run_costs WHERE ${IN_RANGE} GROUP BY 1, 2, 3, cost = 0`,
      [firstIdAt('cost', range.from), firstIdAt('cost', range.to), startsOf(range)],
    );
  }

  /** Of the eval jobs whose model calls are not in `dry_run_costs`: those that were published, and those of format 1. */
  reportedCosts(range: Range): Promise<Spent[]> {
    return this.database.rows(
      `SELECT ${bucketOf('"createdAt"')}, kind AS purpose, NULL AS model, usage.*
       FROM ${SCHEMA}.studies job,
         json_to_record(coalesce(evaluation->'usage', learning->'usage')) AS usage(tokens float8, cost float8, "unpricedTokens" float8)
       WHERE ${IN_RANGE} AND usage.tokens IS NOT NULL
         AND NOT EXISTS (SELECT FROM ${SCHEMA}.dry_run_costs WHERE "evalJobId" = job.id)`,
      [firstIdAt('stu', range.from), firstIdAt('stu', range.to), startsOf(range)],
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
