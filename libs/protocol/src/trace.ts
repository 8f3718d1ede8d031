import { z } from 'zod';
import { outcomeSchema } from './call.js';
import { eventDataSchemas } from './event.js';
import { objectSchema, timeSchema } from './json.js';
import { failureCodeSchema } from './session.js';

export const runSchema = z
  .object({
    id: z.string(),
    sessionId: z.string(),
    agent: z.string().describe('The last one to have it.'),
    status: z.enum(['running', 'waiting', 'completed', 'failed', 'cancelled']),
    failure: failureCodeSchema.nullable(),
    lessons: z.record(z.string(), z.int()).describe('The version of its lessons that each agent last had in this run.'),
    modelCalls: z.int(),
    inputTokens: z.number(),
    outputTokens: z.number(),
    cost: z.number(),
    activeMs: z.number(),
    createdAt: timeSchema,
    endedAt: timeSchema.nullable(),
  })
  .meta({ id: 'Run' });
export type Run = z.infer<typeof runSchema>;

export const traceQuerySchema = z.object({
  sent: z.stringbool().default(true).describe('False leaves out what each model call was sent, which can be long.'),
});
export type TraceQuery = z.infer<typeof traceQuerySchema>;

const items = z.array(objectSchema).describe("In the SDK's protocol.");
const step = z.object({ seq: z.int(), at: timeSchema });

export const traceStepSchema = z.discriminatedUnion('type', [
  step.extend({
    type: z.literal('model'),
    ...eventDataSchemas['model.finished'].shape,
    sent: z
      .object({
        instructions: z.string().nullable(),
        tools: z.array(objectSchema),
        settings: objectSchema,
        input: items,
      })
      .optional(),
    received: items,
    reasoning: z.string().nullable(),
  }),
  step.extend({ type: z.literal('gate'), ...eventDataSchemas['call.gated'].shape }),
  step.extend({
    type: z.literal('tool'),
    callId: z.string(),
    tool: z.string(),
    arguments: objectSchema.optional(),
    attempt: z.int().optional(),
    outcome: outcomeSchema.nullable().describe('Null while it runs, or if it was cut off and tried again.'),
    output: z.unknown().optional(),
    shown: eventDataSchemas['tool.finished'].shape.shown,
    problem: z.string().optional(),
    ms: z.number().nullable(),
  }),
  step.extend({ type: z.literal('event'), event: z.string(), data: objectSchema }),
]);
export type TraceStep = z.infer<typeof traceStepSchema>;

export const traceSchema = z.object({ run: runSchema, steps: z.array(traceStepSchema) }).meta({ id: 'Trace' });
export type Trace = z.infer<typeof traceSchema>;
