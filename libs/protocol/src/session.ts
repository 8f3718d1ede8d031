import { z } from 'zod';
import { isSamePerson, type Person, personSchema } from './identity.js';
import { instantSchema } from './instant.js';
import {
  boundedObjectSchema,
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
  cause: z.enum(['agent_asked', 'run_failed', 'check_failed', 'operator_left']),
  reason: z.string(),
  at: timeSchema,
});
export type NeedsPerson = z.infer<typeof needsPersonSchema>;

export const LAST_MESSAGE_LENGTH = 200;

export const lastMessageSchema = z.object({
  role: z.enum(['user', 'assistant', 'operator']),
  text: z.string().describe(`Its first ${LAST_MESSAGE_LENGTH} characters.`),
  fileCount: z.int(),
  at: timeSchema,
  unanswered: z.boolean().describe("Whether it is the customer's, and no guardrail keeps it from the agent."),
});
export type LastMessage = z.infer<typeof lastMessageSchema>;

const waitSchema = z.object({
  since: timeSchema,
  unread: z.boolean().describe('Whether it holds something that staff have not had on screen.'),
});

export const sessionSchema = z
  .object({
    id: z.string(),
    userId: z.string(),
    userName: z.string().optional().describe('For staff.'),
    agent: z.string(),
    status: sessionStatusSchema,
    usage: z.object({ inputTokens: z.number(), outputTokens: z.number() }),
    metadata: objectSchema,
    entry: z.string().nullable().describe('Null for the default agent.'),
    input: objectSchema.describe('What the client said of where it was opened. A claim, and not a fact.'),
    unread: z.boolean().describe('Whether something has been said to the customer that they have not had on screen.'),
    createdAt: timeSchema,
    updatedAt: timeSchema,
    cost: z.number().optional().describe('Staff only. In the currency of the price table.'),
    attention: needsPersonSchema.nullable().optional().describe('Staff only.'),
    operator: personSchema.nullable().optional().describe('Staff only. Who has taken the session over.'),
    wait: waitSchema.nullable().optional().describe('Staff only. Set while the customer waits for a person to speak.'),
    lastMessage: lastMessageSchema.nullable().optional().describe('Staff only.'),
  })
  .meta({ id: 'Session' });
export type Session = z.infer<typeof sessionSchema>;

/** Who has taken the session over, and can still speak in it. */
export function holderOf({ operator, attention }: Pick<Session, 'operator' | 'attention'>): Person | undefined {
  return operator && attention?.cause !== 'operator_left' ? operator : undefined;
}

export function isHeldBy(person: Person, session: Pick<Session, 'operator' | 'attention'>): boolean {
  const holder = holderOf(session);
  return holder !== undefined && isSamePerson(holder, person);
}

/** It needs a person, or this operator has it and its customer waits for their reply. */
export function isInInboxOf(operator: Person, session: Session): boolean {
  return Boolean(session.attention ?? (session.wait && isHeldBy(operator, session)));
}

export const clientIdSchema = z.string().min(1).max(256);

const storedObject = boundedObjectSchema(16_000).overwrite((object) => toJson(object) as JsonObject);

export const ownerSchema = z.object({
  id: nameSchema,
  issuer: nameSchema.optional().describe("Default: the caller's."),
  name: nameSchema.optional(),
  email: z.email().max(320).optional(),
});
export type Owner = z.infer<typeof ownerSchema>;

export const newSessionSchema = z.object({
  metadata: storedObject.optional(),
  entry: nameSchema.optional().describe("A key of the config's `entries`."),
  input: storedObject.optional().describe("Checked by the config's `sessionInput`."),
  clientId: clientIdSchema.optional().describe("A repeat, for the same customer, gives the first one's session."),
  for: ownerSchema.optional().describe('The customer who is to own it. Takes the role `service`.'),
});
export type NewSession = z.infer<typeof newSessionSchema>;

export const sessionQuerySchema = pageQuerySchema.extend({
  cursor: z
    .string()
    .regex(/^[a-z]+_[0-9a-f]{32}(-\d{1,14})?$/, 'must be a nextCursor from an earlier page')
    .optional(),
  order: z
    .enum(['newest', 'wait'])
    .optional()
    .describe('`wait`, for operators, begins with customers who wait for a person, the longest wait first.'),
  inbox: z.stringbool().optional().describe("For operators. Needs a person, or waits for the caller's reply."),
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
  text: textSchema(200).min(1).optional().describe('Part of a message, whatever its case, accents, quotes and spaces.'),
  search: textSchema(200)
    .min(1)
    .optional()
    .describe("Words, each of which is part of the customer's name or id, the session's id, or a message."),
});
export type SessionQuery = z.infer<typeof sessionQuerySchema>;

const messageText = textSchema(MAX_MESSAGE_LENGTH);

export const newReplySchema = z.object({
  text: messageText.regex(/\S/, 'must not be empty'),
  clientId: clientIdSchema.optional(),
});
export type NewReply = z.infer<typeof newReplySchema>;

export const newMessageSchema = z
  .object({
    text: messageText.default('').describe('May be empty if there are files.'),
    clientId: clientIdSchema.optional(),
    fileIds: z.array(nameSchema).max(100).optional().describe('Files that were uploaded to this session.'),
  })
  .refine(({ text, fileIds }) => /\S/.test(text) || Boolean(fileIds?.length), {
    path: ['text'],
    error: 'must not be empty',
  });
export type NewMessage = z.infer<typeof newMessageSchema>;

export const seenSchema = z.object({ seq: z.int().min(0).describe('The last event that is on screen.') });
export type Seen = z.infer<typeof seenSchema>;

export const messageReceiptSchema = z.object({ messageId: z.string() });
export type MessageReceipt = z.infer<typeof messageReceiptSchema>;

export const ratingSchema = z.enum(['up', 'down']);

export const feedbackSchema = z.object({
  messageId: nameSchema,
  rating: ratingSchema,
  comment: textSchema(2000).optional(),
});
export type Feedback = z.infer<typeof feedbackSchema>;

export const takeoverSchema = z.object({
  from: personSchema
    .pick({ id: true, issuer: true })
    .nullable()
    .optional()
    .describe('Who the caller saw holding it, or null for nobody. If another colleague has it by now: `conflict`.'),
});
export type Takeover = z.infer<typeof takeoverSchema>;

export const releaseSchema = takeoverSchema.extend({
  answer: z.boolean().optional().describe('If the customer has had the last word, the agent answers it at once.'),
  agent: nameSchema.optional().describe('The agent that gets the session. By default, the one that had it.'),
});
export type Release = z.infer<typeof releaseSchema>;

export const agentSummarySchema = z.object({ name: z.string() });
export type AgentSummary = z.infer<typeof agentSummarySchema>;
