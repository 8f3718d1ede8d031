import { z } from 'zod';
import { outcomeSchema } from './call.js';
import { instantSchema } from './instant.js';
import { nameSchema, objectSchema, timeSchema } from './json.js';
import { limitSchema } from './page.js';
import { lineSchema, wordsSchema } from './dry-run.js';

const oneOrMany = <Item extends z.ZodType>(item: Item) =>
  z.preprocess((value) => (Array.isArray(value) ? value : [value]), z.array(item));

/** Arguments match when they hold all that is given here. A bare name matches any call of that tool. */
const callPatternSchema = z.preprocess(
  (value) => (typeof value === 'string' ? { tool: value } : value),
  z.strictObject({ tool: nameSchema, arguments: objectSchema.optional() }),
);
export type CallPattern = z.infer<typeof callPatternSchema>;

function isPattern(source: string): boolean {
  try {
    return Boolean(new RegExp(source, 'iu'));
  } catch {
    return false;
  }
}

/** As `failure`, it makes a check of what every case demands anyway. */
export const NO_FAILURE = 'none';

const expectationsSchema = z.strictObject({
  calls: oneOrMany(callPatternSchema).optional(),
  notCalls: oneOrMany(callPatternSchema).optional(),
  onlyExpected: oneOrMany(nameSchema).optional().describe('Tools that may take effect only as listed in `calls`.'),
  agent: nameSchema.optional(),
  contains: oneOrMany(wordsSchema).optional(),
  excludes: oneOrMany(wordsSchema).optional(),
  matches: z.string().refine(isPattern, 'must be a regular expression').optional(),
  failure: z
    .string()
    .optional()
    .describe('The code that a run must fail with. With `none`, or without it, none may fail.'),
  maxCost: z.number().min(0).optional(),
  maxTokens: z.int().min(0).optional(),
  judges: oneOrMany(nameSchema).optional(),
  rubric: z.string().min(1).optional(),
});
export type Expectations = z.infer<typeof expectationsSchema>;

export const caseKindSchema = z.enum(['rejection', 'edit', 'thumbs_down', 'failure', 'approval']);
export type CaseKind = z.infer<typeof caseKindSchema>;

const recordingSchema = z.strictObject({
  id: wordsSchema.optional(),
  reward: z.number().optional(),
  agent: nameSchema.optional().describe('The one that had the session at the end.'),
  lines: z.array(lineSchema),
});
export type Recording = z.infer<typeof recordingSchema>;

const stubSchema = z.strictObject({
  tool: nameSchema,
  arguments: objectSchema.optional(),
  outcome: outcomeSchema.default('ok'),
  output: z.unknown().optional(),
  state: objectSchema.optional(),
});
export type Stub = z.infer<typeof stubSchema>;

export const caseSchema = z
  .strictObject({
    id: wordsSchema.pipe(nameSchema),
    source: z
      .strictObject({
        kind: caseKindSchema,
        sessionId: z.string(),
        agent: z.string(),
        reason: z.string().optional(),
        line: z.int().min(0).optional().describe('The index, in the recording, of the call that was decided.'),
      })
      .optional(),
    agent: nameSchema.optional(),
    user: z
      .strictObject({
        id: wordsSchema.optional(),
        name: z.string().optional(),
        roles: z.array(z.string()).optional(),
        claims: objectSchema.optional(),
      })
      .optional(),
    entry: nameSchema.optional(),
    input: objectSchema.optional(),
    state: objectSchema.optional(),
    history: z.array(lineSchema).optional(),
    messages: oneOrMany(wordsSchema.pipe(z.string().min(1))).optional(),
    standIns: z.array(stubSchema).optional(),
    expect: expectationsSchema.optional(),
    recordings: z.array(recordingSchema).optional(),
  })
  .refine(({ messages, history }) => Boolean(messages?.length || history?.length), 'needs `messages` or a `history`')
  .meta({ id: 'Case' });
export type Case = z.infer<typeof caseSchema>;

/** A case that was made from a failed run checks that no run fails, whether or not it says so. */
export function hasChecks({ expect = {}, source }: Case): boolean {
  return source?.kind === 'failure' || Object.values(expect).some((check) => check !== undefined);
}

/** Something in a stored session that a case can be made from. */
export const caseSourceSchema = z
  .object({
    id: z.string(),
    kind: caseKindSchema,
    sessionId: z.string(),
    seq: z.int(),
    at: timeSchema,
    tool: z.string().nullable(),
    reason: z.string().nullable().describe("The reviewer's reason, the customer's comment, or the failure."),
  })
  .meta({ id: 'CaseSource' });
export type CaseSource = z.infer<typeof caseSourceSchema>;

export const CASE_SOURCE_ID = /^(ses_[0-9a-f]{32})-(\d{1,9})$/;

export const caseSourceQuerySchema = z.object({
  kind: caseKindSchema.optional().describe('By default, all but approvals.'),
  sessionId: nameSchema.optional(),
  from: instantSchema.optional(),
  cursor: z.string().regex(CASE_SOURCE_ID, 'must be a nextCursor from an earlier page').optional(),
  limit: limitSchema,
});
export type CaseSourceQuery = z.infer<typeof caseSourceQuerySchema>;

export const caseFileSchema = z.object({ name: z.string(), yaml: z.string(), case: caseSchema });
export type CaseFile = z.infer<typeof caseFileSchema>;

export const committedCaseSchema = z.object({
  id: z.string(),
  place: z.string().describe('Its file and line.'),
  messages: z.array(z.string()),
  expect: expectationsSchema,
});
export type CommittedCase = z.infer<typeof committedCaseSchema>;
