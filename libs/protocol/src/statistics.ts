import { z } from 'zod';
import { instantSchema, timeSchema } from './json.js';

export const statisticsQuerySchema = z.object({
  from: instantSchema.optional().describe('By default, a day before `to`.'),
  to: instantSchema.optional().describe('Exclusive. By default, now.'),
});
export type StatisticsQuery = z.infer<typeof statisticsQuerySchema>;

const rate = z.number().nullable().describe('From 0 to 1. Null when there is nothing to count.');
const seconds = z.number().nullable();
const counts = z.record(z.string(), z.int());

/** Of the runs, calls and cards that began in the range. `queue` is as of now. */
export const statisticsSchema = z
  .object({
    from: timeSchema,
    to: timeSchema,
    runs: z.object({ total: z.int(), byStatus: counts, byFailure: counts }),
    usage: z.object({ modelCalls: z.int(), inputTokens: z.number(), outputTokens: z.number(), cost: z.number() }),
    steps: z
      .object({ succeeded: z.int(), failed: z.int(), successRate: rate })
      .describe("Calls that ran, or were the model's mistake. Those that a rule or a person stopped are not counted."),
    tools: z.array(z.object({ tool: z.string(), calls: z.int(), byOutcome: counts, successRate: rate })),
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
        approvalRate: rate,
        editRate: rate,
        p50Seconds: seconds,
      }),
    ),
    bucketSeconds: z.int(),
    series: z.array(z.object({ at: timeSchema, runs: z.int(), failed: z.int(), cost: z.number(), cards: z.int() })),
  })
  .meta({ id: 'Statistics' });
export type Statistics = z.infer<typeof statisticsSchema>;
