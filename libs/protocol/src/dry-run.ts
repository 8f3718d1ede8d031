import { z } from 'zod';
import { outcomeSchema } from './call.js';
import { userSchema } from './identity.js';
import { nameSchema, objectSchema, textSchema } from './json.js';
import { MAX_MESSAGE_LENGTH } from './session.js';

/** YAML reads `42` and `true` as what they look like, where a person meant words. */
export const wordsSchema = z.preprocess(
  (value) => (typeof value === 'number' || typeof value === 'boolean' ? String(value) : value),
  z.string(),
);

export const callLineSchema = z.strictObject({
  type: z.literal('call'),
  tool: nameSchema,
  arguments: objectSchema.default({}).describe('As the model proposed them.'),
  editedTo: objectSchema.optional(),
  outcome: outcomeSchema.nullable().default('ok').describe('Null if it never ended.'),
  output: z.unknown().optional(),
  state: objectSchema.optional().describe('The persisted context after it, where that changed.'),
  agent: z.string().optional(),
  replayed: z
    .boolean()
    .optional()
    .describe('Set only in a fork or a trial. True if the result came from a record or a stand-in.'),
});
export type CallLine = z.infer<typeof callLineSchema>;

/** One thing that happened in a conversation. A handoff is a call. */
export const lineSchema = z.discriminatedUnion('type', [
  z.strictObject({ type: z.literal('user'), text: wordsSchema }),
  z.strictObject({ type: z.literal('assistant'), text: wordsSchema, agent: z.string().optional() }),
  callLineSchema,
  z.strictObject({ type: z.literal('failure'), code: z.string(), message: z.string().default('') }),
]);
export type Line = z.infer<typeof lineSchema>;

export const planSchema = z.object({
  agent: z.string(),
  goal: z.string(),
  steps: z.array(z.object({ title: z.string(), result: z.string().nullable() })),
});

/** A stored session as it stood at one step, and what then happened. */
export const snapshotSchema = z
  .object({
    seq: z.int().describe('The message or model call that it starts with.'),
    agent: z.string(),
    user: userSchema,
    entry: z.string().optional(),
    input: objectSchema.optional(),
    state: objectSchema,
    plan: planSchema.optional(),
    history: z.array(objectSchema).describe("What the model had seen, in the SDK's protocol."),
    messages: z.array(z.string()).describe('The message that comes next, if it starts with one.'),
    original: z.array(lineSchema).describe('The rest of that run.'),
    elsewhere: z.array(callLineSchema).describe("The session's other calls, nearest first."),
  })
  .meta({ id: 'Scene' });
export type Snapshot = z.infer<typeof snapshotSchema>;

export const snapshotQuerySchema = z.object({
  seq: z.coerce
    .number()
    .int()
    .min(1)
    .max(2 ** 31 - 1)
    .describe('Any event. The scene starts at the message or model call behind it.'),
  fromMessage: z.stringbool().optional().describe("Start at that run's message."),
});
export type SnapshotQuery = z.infer<typeof snapshotQuerySchema>;

export const newForkSchema = z.object({
  seq: z
    .int()
    .min(1)
    .max(2 ** 31 - 1),
  message: textSchema(MAX_MESSAGE_LENGTH).min(1).optional().describe("In the place of the run's message."),
  instructions: textSchema(100_000).optional().describe('In the place of those of `agent`.'),
  agent: nameSchema.optional().describe('Whose instructions to replace. By default, the agent at that step.'),
  model: nameSchema.optional().describe("For every agent, at the config's provider."),
});
export type NewFork = z.infer<typeof newForkSchema>;

export const usageSchema = z.object({
  tokens: z.number(),
  cost: z.number(),
  unpricedTokens: z
    .number()
    .optional()
    .describe('The part of `tokens` for which no price was set, and `cost` leaves out.'),
});
export type Usage = z.infer<typeof usageSchema>;

export const forkSchema = z
  .object({
    seq: z.int(),
    original: z.array(lineSchema),
    fork: z.array(lineSchema),
    verdict: z
      .enum(['same', 'same_so_far', 'different', 'not_run'])
      .describe('`same_so_far`: one side ends at a call that has no result. `not_run`: a model did not answer.'),
    problem: z.string().nullable().describe('Why it could not be run.'),
    instructionsOf: z.string().nullable().describe('The agent whose instructions were replaced.'),
    firstDifference: z.int().nullable().describe('An index into both lists. Null unless the verdict is `different`.'),
    diverged: z.boolean().describe('It ended at a call for which there is no record.'),
    usage: usageSchema,
  })
  .meta({ id: 'Fork' });
export type Fork = z.infer<typeof forkSchema>;
