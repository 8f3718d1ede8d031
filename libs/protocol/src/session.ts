import { z } from 'zod';
import { personSchema } from './identity.js';
import {
  boundedObjectSchema,
  instantSchema,
  type JsonObject,
  nameSchema,
  objectSchema,
  textSchema,
  timeSchema,
  toJson,
} from './json.js';
import { pageQuerySchema } from './page.js';

export const MAX_MESSAGE_LENGTH = 32_000;

export const sessionStatusSchema = z.enum(['idle', 'running', 'waiting', 'human']);
export type SessionStatus = z.infer<typeof sessionStatusSchema>;

export const failureCodeSchema = z.enum([
  'max_steps',
  'loop',
  'handoff_loop',
  'budget',
  'guardrail',
  'goal_check',
  'model_error',
  'internal',
]);
export type FailureCode = z.infer<typeof failureCodeSchema>;

/** Why a session is on the list of those that need a person. A takeover takes it off. */
export const needsPersonSchema = z.object({
  cause: z.enum(['agent_asked', 'run_failed', 'check_failed']),
  reason: z.string(),
  at: timeSchema,
});
export type NeedsPerson = z.infer<typeof needsPersonSchema>;

export const sessionSchema = z
  .object({
    id: z.string(),
    userId: z.string(),
    userName: z.string().optional().describe('For staff.'),
    agent: z.string(),
    status: sessionStatusSchema,
    usage: z.object({ inputTokens: z.number(), outputTokens: z.number() }),
    metadata: objectSchema,
    createdAt: timeSchema,
    updatedAt: timeSchema,
    cost: z.number().optional().describe('Staff only. In the currency of the price table.'),
    attention: needsPersonSchema.nullable().optional().describe('Staff only.'),
    operator: personSchema.nullable().optional().describe('Staff only. Who has taken the session over.'),
  })
  .meta({ id: 'Session' });
export type Session = z.infer<typeof sessionSchema>;

export const newSessionSchema = z.object({
  metadata: boundedObjectSchema(16_000)
    .overwrite((metadata) => toJson(metadata) as JsonObject)
    .optional(),
});
export type NewSession = z.infer<typeof newSessionSchema>;

export const sessionQuerySchema = pageQuerySchema.extend({
  status: sessionStatusSchema.optional(),
  agent: nameSchema.optional(),
  userId: nameSchema.optional(),
  needsPerson: z.stringbool().optional(),
  from: instantSchema.optional().describe('Started at or after this.'),
  to: instantSchema.optional().describe('Started before this.'),
  failure: failureCodeSchema.optional().describe('Has a run that failed with this code.'),
  metadata: z
    .preprocess((value) => [value].flat(), z.array(textSchema(1000).regex(/^[^:]+:/, 'must be key:value')).max(10))
    .optional()
    .describe('`key:value`, for a top-level key. Repeat it to ask for several.'),
  text: textSchema(200).min(1).optional().describe('Part of a message, in any case.'),
});
export type SessionQuery = z.infer<typeof sessionQuerySchema>;

const messageText = textSchema(MAX_MESSAGE_LENGTH).regex(/\S/, 'must not be empty');

export const newMessageSchema = z.object({ text: messageText, clientId: z.string().min(1).max(256).optional() });
export type NewMessage = z.infer<typeof newMessageSchema>;

export const messageReceiptSchema = z.object({ messageId: z.string() });
export type MessageReceipt = z.infer<typeof messageReceiptSchema>;

export const ratingSchema = z.enum(['up', 'down']);

export const feedbackSchema = z.object({
  messageId: nameSchema,
  rating: ratingSchema,
  comment: textSchema(2000).optional(),
});
export type Feedback = z.infer<typeof feedbackSchema>;

export const releaseSchema = z.object({
  agent: nameSchema.optional().describe('The agent that gets the session. By default, the one that had it.'),
});
export type Release = z.infer<typeof releaseSchema>;

export const agentSummarySchema = z.object({ name: z.string() });
export type AgentSummary = z.infer<typeof agentSummarySchema>;
