import { z } from 'zod';
import { findingSchema, outcomeSchema, previewSchema } from './call.js';
import { hasEmailOf, isSamePerson, personSchema, type User } from './identity.js';
import { instantSchema } from './instant.js';
import { boundedObjectSchema, boundedValueSchema, exact, nameSchema, objectSchema } from './json.js';
import { textSchema, timeSchema } from './json.js';
import { pageQuerySchema } from './page.js';

export const approvalKindSchema = z.enum(['tool', 'handoff', 'unknown_outcome', 'content', 'sample', 'lesson']);
export type ApprovalKind = z.infer<typeof approvalKindSchema>;

export const approvalStatusSchema = z.enum([
  'pending',
  'approved',
  'rejected',
  'answered',
  'expired',
  'withdrawn',
  'stale',
]);
export type ApprovalStatus = z.infer<typeof approvalStatusSchema>;

export const decisionNameSchema = z.enum(['approve', 'reject', 'respond', 'retry', 'mark_done', 'mark_failed']);
export type DecisionName = z.infer<typeof decisionNameSchema>;

/** Each of these lets the call run, so it takes the card's quorum. Any other decision takes one person. */
export const isAssent = (name: DecisionName): boolean => name === 'approve' || name === 'retry';

/** `content` is text that a guardrail withheld. `sample` is an allowed call, looked at after it ran. */
export const DECISIONS_BY_KIND: Record<ApprovalKind, readonly DecisionName[]> = {
  tool: ['approve', 'reject', 'respond'],
  handoff: ['approve', 'reject'],
  unknown_outcome: ['retry', 'mark_done', 'mark_failed'],
  content: ['approve', 'reject'],
  sample: ['approve', 'reject'],
  lesson: ['approve', 'reject'],
};

export const voteSchema = z.object({
  by: personSchema,
  email: z.string().optional().describe("The voter's, when they voted."),
  via: z.string().optional().describe("Where it was cast: `http`, `socket`, or a chat adapter's name."),
  keyId: z.string().optional().describe('Set if it was cast with an API key.'),
  decision: decisionNameSchema,
  digest: z.string(),
  reason: z.string().optional(),
  note: z.string().optional(),
  result: z.unknown().optional(),
  at: timeSchema,
});
export type Vote = z.infer<typeof voteSchema>;

export const executionSchema = z.object({
  status: z.enum(['not_started', 'running', 'succeeded', 'failed', 'unknown', 'not_run']),
  outcome: outcomeSchema.optional(),
  waitsFor: z
    .enum(['server', 'result'])
    .optional()
    .describe('Set while an approved call waits for an MCP server that is down, or a deferred one for its result.'),
  isRetry: z.boolean().optional().describe('Set before another attempt, when the first may have taken effect.'),
  needsConfirmation: z
    .boolean()
    .optional()
    .describe('Set until it starts, if the customer has a say as well as reviewers.'),
});
export type Execution = z.infer<typeof executionSchema>;

/** Where one value among a call's arguments appears in the conversation. */
export const sourceSchema = z.object({
  path: z.string(),
  value: z.unknown(),
  origin: z.enum(['customer', 'tool', 'operator', 'reviewer', 'signal', 'nowhere']),
  seq: z.int().optional().describe('The event that holds the value.'),
  tool: z.string().optional(),
});
export type Source = z.infer<typeof sourceSchema>;

export const earlierCallSchema = z.object({ callId: z.string(), outcome: outcomeSchema.nullable(), at: timeSchema });
export type EarlierCall = z.infer<typeof earlierCallSchema>;

export const withheldSchema = z.object({
  seam: z.enum(['input', 'toolOutput', 'output']),
  text: z.string(),
  messageId: z.string().optional(),
});
export type Withheld = z.infer<typeof withheldSchema>;

export const claimSchema = z.object({ by: personSchema, until: timeSchema });
export type Claim = z.infer<typeof claimSchema>;

export const escalationSchema = z.object({ at: timeSchema, roles: z.array(z.string()), done: z.boolean() });
export type Escalation = z.infer<typeof escalationSchema>;

export const evidenceSchema = z.object({ at: timeSchema, returned: z.boolean(), output: z.string() });
export type Evidence = z.infer<typeof evidenceSchema>;

export const editSchema = z.object({
  by: personSchema,
  at: timeSchema,
  from: objectSchema,
  to: objectSchema,
  note: z.string().optional(),
  fallenVotes: z.array(voteSchema).describe('Those that had been cast on the arguments before.'),
});
export type ArgumentEdit = z.infer<typeof editSchema>;

export const adviceSchema = z.object({ verdict: z.enum(['approve', 'reject', 'unsure']), reason: z.string() });
export type Advice = z.infer<typeof adviceSchema>;

/** The optional fields are missing from the customer view, or do not apply to the card's kind. */
export const approvalSchema = z
  .object({
    id: z.string(),
    sessionId: z.string(),
    userId: z.string(),
    userName: z.string().optional().describe('For staff.'),
    issuer: z.string().optional().describe("For staff. The customer's."),
    kind: approvalKindSchema,
    status: approvalStatusSchema,
    action: z.enum(['confirm', 'review']).describe('`confirm` is decided by the owner, `review` by reviewers.'),
    agent: z.string(),
    execution: executionSchema,
    createdAt: timeSchema,
    expiresAt: timeSchema.nullable(),
    resolvedAt: timeSchema.nullable(),
    tool: z.string().optional(),
    target: z.string().optional(),
    summary: z.string().optional().describe("The preview's `customerSummary`."),
    arguments: objectSchema.optional(),
    preview: previewSchema.nullable().optional(),
    digest: z.string().optional(),
    revision: z.int().optional().describe('Rises with every change, so that a client can keep the newest copy.'),
    callId: z.string().nullable().optional(),
    rule: z.string().nullable().optional(),
    why: z.string().nullable().optional().describe('Why the card opened, when the rule does not say.'),
    findings: z.array(findingSchema).optional(),
    guidance: z.string().nullable().optional().describe("The rule's words for its reviewers."),
    advice: adviceSchema.nullable().optional().describe("A model's opinion, which decides nothing."),
    edits: z.array(editSchema).optional().describe('Oldest first.'),
    roles: z.array(z.string()).optional().describe('A reviewer needs one of these. Empty: any reviewer.'),
    approvals: z.int().optional().describe('How many different reviewers must approve.'),
    votes: z.array(voteSchema).optional(),
    escalation: escalationSchema.nullable().optional(),
    claim: claimSchema.nullable().optional(),
    schema: objectSchema.nullable().optional().describe("The JSON Schema of the tool's arguments."),
    sources: z.array(sourceSchema).optional(),
    earlier: z.array(earlierCallSchema).optional().describe('The same call, earlier in this session.'),
    evidence: evidenceSchema.nullable().optional().describe('How a cut-off call ended, if it did so later.'),
    withheld: withheldSchema.nullable().optional(),
    replaces: z.string().nullable().optional().describe('The stale card that this one follows.'),
  })
  .meta({ id: 'Approval' });
export type Approval = z.infer<typeof approvalSchema>;

export const decisionSchema = z
  .object({
    decision: decisionNameSchema,
    digest: z.string().min(1).max(256),
    reason: textSchema(4000).optional().describe('Goes to the model, which may repeat it.'),
    note: textSchema(4000).optional().describe('For staff alone.'),
    arguments: exact(boundedObjectSchema(100_000)).optional(),
    asWritten: z
      .boolean()
      .optional()
      .describe("`arguments` is in the form that a model writes, even where a value equals the card's."),
    result: exact(boundedValueSchema(100_000)).optional(),
  })
  .meta({ id: 'Decision' });
export type Decision = z.infer<typeof decisionSchema>;

export const writtenSchema = z.object({
  arguments: objectSchema.describe("Before the tool's schema transformed them."),
});
export type Written = z.infer<typeof writtenSchema>;

export const approvalQuerySchema = pageQuerySchema.extend({
  status: approvalStatusSchema.optional(),
  kind: approvalKindSchema.optional(),
  sessionId: nameSchema.optional(),
  userId: nameSchema.optional(),
  issuer: nameSchema.optional().describe("The customer's."),
  tool: nameSchema.optional(),
  decidedBy: nameSchema.optional().describe('For staff. The id of someone whose vote is on the card.'),
  from: instantSchema.optional().describe('Opened at or after this.'),
  to: instantSchema.optional().describe('Opened before this.'),
  text: textSchema(200)
    .min(1)
    .optional()
    .describe(
      'For staff. Words, in any case, each of which is in the arguments, the summary, or the name of the tool, the customer or a voter.',
    ),
  decidable: z.stringbool().optional().describe('Only open cards that still want a decision from the caller.'),
  open: z.stringbool().optional().describe('Only cards that are pending, or only those that no longer are.'),
  order: z.enum(['oldest', 'newest']).optional().describe('Which cards come first. Default: the oldest.'),
});
export type ApprovalQuery = z.infer<typeof approvalQuerySchema>;

/** Why this user may not decide such a card, or undefined if they may. */
export function whyNotDecider(
  user: User,
  card: Pick<Approval, 'action' | 'roles'>,
  ownsSession: boolean,
): string | undefined {
  if (card.action === 'confirm') return ownsSession ? undefined : 'Only the customer can answer this card.';
  if (!user.roles.includes('reviewer')) return 'Deciding a card takes the reviewer role.';
  if (ownsSession) return 'Nobody reviews a session of their own.';
  const { roles = [] } = card;
  if (roles.length > 0 && !roles.some((role) => user.roles.includes(role))) {
    return `Deciding this card takes one of these roles: ${roles.join(', ')}.`;
  }
  return undefined;
}

export function hasVoted(user: User, card: Pick<Approval, 'votes'>): boolean {
  return card.votes?.some(({ by, email }) => isSamePerson(by, user) || hasEmailOf(user, { ...by, email })) ?? false;
}
