import { SCHEMA } from '../entities/columns.js';

/** What statistics count in one table, whose rows the expressions know as `t`. Totals and direct reads both follow it. */
export interface Tally {
  source: string;
  /** Has `period`, and a column for each of `keys` and `amounts`. */
  totals: string;
  /** Ids sort by time, so a span is a stretch of a primary key. Without a prefix, it is one of the index on `at`. */
  prefix?: 'run' | 'call' | 'apr';
  /** Decides a row's bucket. Without it, the whole range is one. */
  time?: string;
  counts: string;
  /** More columns for a row that counts. Each `->>` would parse its JSON again. */
  fields?: string;
  /** Nothing that is counted of the row can change any more. The engine's tables of moves decide that. */
  isFinal: string;
  keys: Record<string, string>;
  amounts: Record<string, [value: string, total: string]>;
}

const COUNT: Tally['amounts'] = { count: ['1', 'sum(count)::int'] };

export const RUNS: Tally = {
  source: `${SCHEMA}.runs`,
  totals: `${SCHEMA}.run_totals`,
  prefix: 'run',
  time: '"createdAt"',
  counts: '"parentId" IS NULL',
  isFinal: `status IN ('completed', 'failed', 'cancelled')`,
  keys: { status: 'status', failure: 'failure' },
  amounts: COUNT,
};

const used = (field: string): [string, string] => [`"${field}"`, `sum("${field}")`];

export const USAGE: Tally = {
  source: `${SCHEMA}.events`,
  totals: `${SCHEMA}.usage_totals`,
  time: 'at',
  counts: `type IN ('model.finished', 'approval.advised')`,
  fields: 'json_to_record(data) AS used(model text, "inputTokens" float8, "outputTokens" float8, cost float8)',
  isFinal: 'true',
  keys: {
    purpose: `CASE type WHEN 'model.finished' THEN 'conversation' ELSE 'advice' END`,
    model: 'model',
    isFree: 'cost = 0',
  },
  amounts: { ...COUNT, inputTokens: used('inputTokens'), outputTokens: used('outputTokens'), cost: used('cost') },
};

export const CALLS: Tally = {
  source: `${SCHEMA}.calls`,
  totals: `${SCHEMA}.call_totals`,
  prefix: 'call',
  counts: `kind <> 'withdrawal'`,
  isFinal: `status = 'settled'`,
  keys: { tool: 'tool', agent: 'agent', target: 'target', outcome: 'outcome' },
  amounts: COUNT,
};

export const APPROVALS: Tally = {
  source: `${SCHEMA}.approvals`,
  totals: `${SCHEMA}.approval_totals`,
  prefix: 'apr',
  time: '"createdAt"',
  counts: 'true',
  // One that is approved can go stale until its call has ended.
  isFinal: `CASE status WHEN 'pending' THEN false
    WHEN 'approved' THEN coalesce((SELECT status = 'settled' FROM ${SCHEMA}.calls WHERE id = t."callId"), true) ELSE true END`,
  keys: {
    rule: 'rule',
    holdsBack: `kind IN ('tool', 'handoff')`,
    status: 'status',
    edited: 'edited',
    verdict: `advice->>'verdict'`,
  },
  amounts: {
    ...COUNT,
    // An exact percentile needs every value.
    waits: [
      `CASE WHEN status IN ('approved', 'rejected', 'answered') THEN float8send(extract(epoch FROM "resolvedAt" - "createdAt")::float8) END`,
      `string_agg(waits, '')`,
    ],
  },
};

export const TALLIES = [RUNS, USAGE, CALLS, APPROVALS];
