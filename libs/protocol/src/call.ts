import { z } from 'zod';
import { personSchema, userSchema } from './identity.js';
import { type JsonObject, nameSchema, objectSchema, textSchema, timeSchema } from './json.js';
import { pageQuerySchema } from './page.js';

export const actionSchema = z.enum(['allow', 'deny', 'confirm', 'review']);
export type Action = z.infer<typeof actionSchema>;

export const callStatusSchema = z.enum([
  'proposed',
  'pending',
  'ready',
  'waiting',
  'running',
  'delegated',
  'deferred',
  'unknown',
  'withheld',
  'settled',
]);
export type CallStatus = z.infer<typeof callStatusSchema>;

export const outcomeSchema = z.enum([
  // It ran.
  'ok',
  'error',
  'check_failed',
  'output_blocked',
  'stopped',
  // It may have run.
  'unknown',
  // A person said how it ended.
  'answered',
  'marked_done',
  'marked_failed',
  // It did not run.
  'invalid',
  'blocked',
  'denied',
  'duplicate',
  'rejected',
  'expired',
  'withdrawn',
  'stale',
  'unavailable',
  'cancelled',
]);
export type Outcome = z.infer<typeof outcomeSchema>;

const linkSchema = z.object({ label: z.string(), url: z.url({ protocol: /^https?$/ }) });

/** Format 1 took a preview with any other keys, so a `customerSummary` or `links` that does not fit is left out. */
export const previewSchema = z.object({
  summary: z.string().optional(),
  customerSummary: z.string().optional().catch(undefined),
  facts: z.unknown().optional(),
  links: z.array(linkSchema).optional().catch(undefined).describe('For reviewers.'),
});
export type Preview = z.infer<typeof previewSchema>;

/** What one of a tool's checks holds against a call. */
export const findingSchema = z.object({ check: z.string(), message: z.string() });
export type Finding = z.infer<typeof findingSchema>;

/** Another tool call of the session. `outcome` is null while it is open, and an `output` that is JSON text is parsed. */
export interface PastCall {
  tool: string;
  arguments: JsonObject;
  outcome: Outcome | null;
  output: unknown;
}

/** What is kept of a condition's input. Format 1 has no `findings`. */
export const policyInputSchema = z.object({
  args: objectSchema,
  facts: z.unknown(),
  findings: z.array(findingSchema).optional(),
  state: objectSchema,
  user: userSchema,
  agent: z.string(),
  session: z.object({ id: z.string(), userId: z.string(), createdAt: timeSchema, readUntrusted: z.boolean() }),
});

/** What a policy condition is evaluated over. */
export type PolicyInput = z.infer<typeof policyInputSchema> & { findings: Finding[]; calls: PastCall[] };

export const verdictSchema = z.object({
  action: actionSchema,
  rule: z.string().nullable(),
  why: z.string().optional().describe('Set when something other than a matching rule decided.'),
  configVersion: z.string(),
});
export type Verdict = z.infer<typeof verdictSchema>;

/** One row of the ledger. */
export const callSchema = z
  .object({
    id: z.string(),
    sessionId: z.string(),
    runId: z.string(),
    kind: z.enum(['tool', 'handoff', 'withdrawal']),
    agent: z.string(),
    tool: z.string(),
    target: z.string().nullable(),
    argumentsText: z.string().describe('As written by the model, or by the reviewer who edited them.'),
    arguments: objectSchema.nullable().describe('As parsed. Null when they were invalid.'),
    status: callStatusSchema,
    verdict: verdictSchema.nullable(),
    gated: z
      .object({
        input: policyInputSchema,
        needsApproval: z.boolean(),
        ruled: verdictSchema.pick({ action: true, rule: true }),
      })
      .nullable()
      .describe('What the policy saw when the model proposed the call, and what it said before holds and guardrails.'),
    approvalId: z.string().nullable(),
    attempts: z.int(),
    outcome: outcomeSchema.nullable(),
    createdAt: timeSchema,
  })
  .meta({ id: 'Call' });
export type Call = z.infer<typeof callSchema>;

export const callQuerySchema = pageQuerySchema.extend({
  sessionId: nameSchema.optional(),
  open: z.stringbool().optional().describe('Only calls that have not settled.'),
});
export type CallQuery = z.infer<typeof callQuerySchema>;

export const holdSchema = z
  .object({ tool: z.string(), reason: z.string().nullable(), by: personSchema, createdAt: timeSchema })
  .meta({ id: 'Hold' });
export type Hold = z.infer<typeof holdSchema>;

export const newHoldSchema = z.object({ reason: textSchema(2000).optional() });
export type NewHold = z.infer<typeof newHoldSchema>;
