import { z } from 'zod';
import { usageSchema } from './dry-run.js';
import { instantSchema } from './instant.js';
import { timeSchema } from './json.js';

export function isTimeZone(timeZone: string): boolean {
  try {
    return Boolean(new Intl.DateTimeFormat('en', { timeZone }));
  } catch {
    return false;
  }
}

export const statisticsQuerySchema = z.object({
  from: instantSchema.optional().describe('By default, a day before `to`.'),
  to: instantSchema.optional().describe('Exclusive. By default, now.'),
  timeZone: z
    .string()
    .refine(isTimeZone, 'must be a time zone such as Europe/Berlin')
    .optional()
    .describe(
      'With it, `series` follows the clock and the calendar there. Without it, buckets are counted from `from`.',
    ),
});
export type StatisticsQuery = z.infer<typeof statisticsQuerySchema>;

const rate = z.number().nullable().describe('From 0 to 1. Null when there is nothing to count.');
const seconds = z.number().nullable();
const counts = z.record(z.string(), z.int());

/** Each call is in exactly one of these. */
const callCountsSchema = z.object({
  ran: z.int().describe('Ran and succeeded.'),
  failed: z.int().describe("Ran and failed, or was the model's mistake."),
  stopped: z.int().describe('Rejected, denied, expired, cancelled, or kept from running in another way.'),
  open: z.int().describe('Waiting, under way, or of unknown outcome.'),
});
export type CallCounts = z.infer<typeof callCountsSchema>;

export const costPurposeSchema = z.enum(['conversation', 'advice', 'eval', 'fork', 'learning']);
export type CostPurpose = z.infer<typeof costPurposeSchema>;

/** Of the runs, calls and cards that began in the range. `queue` is as of now. */
export const statisticsSchema = z
  .object({
    from: timeSchema,
    to: timeSchema,
    runs: z.object({ total: z.int(), byStatus: counts, byFailure: counts }),
    usage: z
      .object({ modelCalls: z.int(), inputTokens: z.number(), outputTokens: z.number(), cost: z.number() })
      .describe('Of conversations and the advisor. `costs` has all that was spent.'),
    costs: z.object({
      currency: z.string(),
      total: usageSchema.required(),
      byPurpose: z.record(costPurposeSchema, usageSchema.required()),
      unpricedModels: z.array(z.string()),
    }),
    calls: callCountsSchema.extend({ total: z.int() }).describe('The sum of `tools`.'),
    steps: z
      .object({ succeeded: z.int(), failed: z.int(), successRate: rate })
      .describe("Calls that ran, or were the model's mistake. Those that a rule or a person stopped are not counted."),
    tools: z.array(callCountsSchema.extend({ tool: z.string(), calls: z.int(), byOutcome: counts, successRate: rate })),
    handoffs: z.array(z.object({ from: z.string(), to: z.string(), count: z.int() })),
    queue: z.object({ depth: z.int(), oldestSeconds: seconds }),
    timeToDecision: z.object({ decided: z.int(), p50Seconds: seconds, p95Seconds: seconds }),
    advice: z
      .object({
        given: z.int(),
        unsure: z.int(),
        agreed: z.int(),
        agreementRate: rate.describe('Of the advice that was not `unsure`.'),
      })
      .describe('Of the cards that had advice when reviewers approved or rejected them.'),
    rules: z.array(
      z.object({
        rule: z.string().nullable(),
        cards: z.int(),
        decided: z.int().describe('Approved, rejected or answered by a person.'),
        approved: z.int(),
        open: z.int(),
        approvalRate: rate.describe('Of those that were decided.'),
        editRate: rate,
        p50Seconds: seconds,
      }),
    ),
    bucketSeconds: z
      .int()
      .describe('With `timeZone`, the first bucket, the last, and one in which the clocks change may differ.'),
    series: z.array(
      z.object({
        at: timeSchema,
        runs: z.int(),
        failed: z.int(),
        cost: z.number().describe('As in `usage`.'),
        totalCost: z.number().describe('As in `costs`.'),
        cards: z.int(),
      }),
    ),
  })
  .meta({ id: 'Statistics' });
export type Statistics = z.infer<typeof statisticsSchema>;
