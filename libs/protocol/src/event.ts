import { z } from 'zod';
import { adviceSchema, approvalKindSchema, approvalStatusSchema, decisionNameSchema, voteSchema } from './approval.js';
import { findingSchema, outcomeSchema, verdictSchema } from './call.js';
import { fileSchema } from './file.js';
import { personSchema } from './identity.js';
import { objectSchema, timeSchema } from './json.js';
import { limitSchema } from './page.js';
import { failureCodeSchema, needsPersonSchema, ratingSchema } from './session.js';
import { checklistSchema } from './task.js';

export const stageSchema = z.enum(['input', 'toolInput', 'toolOutput', 'output']);
export type Stage = z.infer<typeof stageSchema>;

/** A page that a model cites for its answer. */
export const citationSchema = z.object({
  url: z.string().describe('Always http or https.'),
  title: z.string().optional(),
});
export type Citation = z.infer<typeof citationSchema>;

const message = z.object({ messageId: z.string(), text: z.string() });
const call = z.object({ callId: z.string(), tool: z.string() });
const card = z.object({ approvalId: z.string(), callId: z.string().optional() });
const by = personSchema.optional();
const reason = z.string().optional();
const account = z.object({
  account: z.object({ id: z.string(), name: z.string(), email: z.string().nullable() }),
  by: by.describe("Missing where the identity provider did it, or the first admin's link."),
});
const access = z.object({ roles: z.array(z.string()), disabled: z.boolean() });
const key = z.object({ keyId: z.string(), label: z.string(), roles: z.array(z.string()), by: personSchema });

/** The `data` of each type of event, as staff see it. Optional fields may be missing from the customer view. */
export const eventDataSchemas = {
  'message.user': message.extend({ clientId: z.string().optional(), files: z.array(fileSchema).optional() }),
  'message.assistant': message.extend({
    agent: z.string(),
    stopped: z.boolean().optional().describe('Set if this is only the part that was sent before a stop.'),
    sources: z.array(citationSchema).optional(),
  }),
  'message.operator': message.extend({ by }),
  'message.rated': z.object({ messageId: z.string(), rating: ratingSchema, comment: z.string().optional() }),
  'signal.received': z.object({ name: z.string(), data: z.unknown().optional(), by }),
  'run.started': z.object({}),
  'run.waiting': z.object({}),
  'run.delayed': z.object({ cause: z.string().optional() }),
  'run.resumed': z.object({}),
  'run.completed': z.object({}),
  'run.cancelled': z.object({ by }),
  'run.failed': z.object({ code: failureCodeSchema, message: z.string() }),
  handoff: z.object({ from: z.string(), to: z.string(), callId: z.string().optional(), by }),
  'model.finished': z.object({
    agent: z.string(),
    model: z.string(),
    provider: z.string().optional().describe('A well-known name such as `openai`, else the host, else `custom`.'),
    inputTokens: z.number(),
    cachedInputTokens: z.number().optional().describe('The part of `inputTokens` that a prompt cache served.'),
    outputTokens: z.number(),
    estimated: z.boolean(),
    cost: z.number(),
    attempts: z.int(),
    ms: z.number(),
    failure: z.string().optional().describe('Set if the model was paid and gave no reply that could be used.'),
    unreadFiles: z.array(z.string()).optional().describe('The ids of files that the model was not given.'),
    childRunId: z.string().optional().describe('Set for a step of an agent that is used as a tool.'),
  }),
  'call.gated': call.extend({
    agent: z.string(),
    arguments: objectSchema,
    findings: z.array(findingSchema).optional(),
    ...verdictSchema.shape,
  }),
  'call.skipped': call.extend({ agent: z.string(), outcome: outcomeSchema, output: z.string() }),
  'call.waiting': call.extend({ server: z.string(), problem: z.string() }),
  'call.answered_late': call.extend({ output: z.unknown().optional(), error: z.string().optional() }),
  'call.marked': call.extend({ outcome: outcomeSchema, output: z.string() }),
  'tool.started': call.extend({ arguments: objectSchema.optional(), attempt: z.int().optional() }),
  'tool.deferred': call.extend({
    expiresAt: timeSchema,
    output: z.unknown().optional().describe('What `execute` returned.'),
  }),
  'tool.finished': call.extend({
    outcome: outcomeSchema,
    output: z.unknown().optional(),
    shown: objectSchema.optional().describe("The part of the output that the tool's `show` chose for the customer."),
    problem: z.string().optional(),
    ms: z.number().optional(),
  }),
  'approval.requested': card.extend({ kind: approvalKindSchema, digest: z.string().optional() }),
  'approval.claimed': card.extend({ by: personSchema, digest: z.string() }),
  'approval.voted': card.extend({
    by: personSchema,
    via: voteSchema.shape.via,
    decision: decisionNameSchema,
    digest: z.string(),
    reason: z.string().optional(),
    note: z.string().optional(),
    result: z.unknown().optional(),
  }),
  'approval.vote_dropped': card.extend({ by: personSchema, why: z.string() }),
  'approval.edited': card.extend({
    by,
    from: objectSchema.optional(),
    note: z.string().optional(),
    arguments: objectSchema.optional(),
    digest: z.string().optional(),
    ...verdictSchema.partial().shape,
  }),
  'approval.advised': card.extend({
    advice: adviceSchema
      .optional()
      .describe('Missing if the advisor was paid, and its advice was of no use or came too late.'),
    model: z.string(),
    inputTokens: z.number(),
    outputTokens: z.number(),
    cost: z.number(),
  }),
  'approval.escalated': card.extend({ roles: z.array(z.string()) }),
  'approval.resolved': card.extend({ kind: approvalKindSchema, status: approvalStatusSchema, by }),
  'approval.executed': card.extend({ outcome: outcomeSchema }),
  'guardrail.tripped': z.object({
    seam: stageSchema,
    guardrail: z.string(),
    action: z.enum(['rewrite', 'block', 'review']),
    reason: z.string().optional(),
    callId: z.string().optional(),
    messageId: z.string().optional(),
  }),
  'check.failed': z.object({
    agent: z.string(),
    check: z.string(),
    critique: z.string(),
    answer: z.string(),
    callId: z.string().optional().describe("Set for the check of a plan's step."),
  }),
  'memory.compacted': z.object({
    cause: z.enum(['budget', 'context_too_long']),
    tokensBefore: z.int(),
    tokensAfter: z.int(),
    trimmed: z.int().describe('How many tool outputs were cut short.'),
    summary: z.string().optional(),
  }),
  'memory.recalled': z.object({ memoryIds: z.array(z.string()), callId: z.string().optional() }),
  'plan.updated': checklistSchema.extend({
    note: z.string().optional().describe("A step's result, or why it stopped."),
  }),
  'workflow.started': z.object({ workflow: z.string(), version: z.string() }),
  'workflow.ended': z.object({ workflow: z.string(), status: z.enum(['done', 'refused', 'handed_off', 'stopped']) }),
  'lessons.changed': z.object({
    agent: z.string(),
    version: z.int().nullable(),
    cause: z.enum(['approved', 'rolled_back']),
    by: personSchema,
    reason,
  }),
  'hold.put': z.object({ tool: z.string(), by: personSchema, reason }),
  'hold.lifted': z.object({ tool: z.string(), by: personSchema, reason }),
  'account.created': account.extend({ roles: z.array(z.string()), reason }),
  'account.changed': account.extend({ from: access, to: access, reason }),
  'account.link_made': account,
  'account.reset_asked': account,
  'key.made': key.extend({ expiresAt: timeSchema.nullable(), reason }),
  'key.revoked': key.extend({ reason }),
  'session.needs_person': needsPersonSchema.omit({ at: true }).partial(),
  'session.taken_over': z.object({ by }),
  'session.released': z.object({ by }),
};

export type EventType = keyof typeof eventDataSchemas;
export type EventData<Type extends EventType> = z.infer<(typeof eventDataSchemas)[Type]>;
export const eventTypeSchema = z.keyof(z.object(eventDataSchemas));

export type SessionEvent<Types extends EventType = EventType> = {
  [Type in Types]: { seq: number; sessionId: string; runId?: string; type: Type; at: string; data: EventData<Type> };
}[Types];

/** It takes any object for `data`, and any `type` that this release has. */
export const eventSchema = z
  .object({
    seq: z.int(),
    sessionId: z.string(),
    runId: z.string().optional(),
    type: eventTypeSchema,
    at: timeSchema,
    data: objectSchema,
  })
  .meta({ id: 'Event' }) as z.ZodType as z.ZodType<SessionEvent>;

export const seqSchema = z.int().min(0);

export const eventQuerySchema = z.object({ after: z.coerce.number().pipe(seqSchema).default(0), limit: limitSchema });
export type EventQuery = z.infer<typeof eventQuerySchema>;
