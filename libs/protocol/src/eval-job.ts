import { z } from 'zod';
import { reasonSchema } from './audit.js';
import { personSchema } from './identity.js';
import { timeSchema } from './json.js';
import { pageQuerySchema } from './page.js';
import { lineSchema, usageSchema } from './dry-run.js';

export const trialProblemSchema = z.object({ check: z.string(), detail: z.string() });
export type TrialProblem = z.infer<typeof trialProblemSchema>;

export const trialSchema = z.object({
  status: z
    .enum(['passed', 'failed', 'diverged', 'not_run', 'unchecked'])
    .describe(
      '`not_run`: a model did not answer. `unchecked`: the case has no check. Such a trial is in no score, and its problem has the cause.',
    ),
  problems: z.array(trialProblemSchema),
  usage: usageSchema,
  lines: z.array(lineSchema).optional(),
});
export type Trial = z.infer<typeof trialSchema>;

export const passesIn = (trials: Trial[]): number => trials.filter(({ status }) => status === 'passed').length;

const isScored = ({ status }: Trial): boolean => status !== 'not_run' && status !== 'unchecked';

export const scoredIn = (trials: Trial[]): Trial[] => trials.filter(isScored);

export const notRunIn = (trials: Trial[]): Trial[] => trials.filter(({ status }) => status === 'not_run');

export const isUnchecked = ({ trials }: { trials: Trial[] }): boolean =>
  trials.some(({ status }) => status === 'unchecked');

/** Null if none of its trials has a score. */
export function passRateOf({ trials }: { trials: Trial[] }): number | null {
  const scored = scoredIn(trials).length;
  return scored > 0 ? passesIn(trials) / scored : null;
}

/** Why the first of the trials that could not be run could not, or else why the first with no score has none. */
export function causeIn(trials: Trial[]): string | undefined {
  return (notRunIn(trials)[0] ?? trials.find((trial) => !isScored(trial)))?.problems[0]?.detail;
}

/** Rows are the reviewer's decision, and columns the judge's verdict. */
export const agreementSchema = z.object({
  approved: z.object({ passed: z.int(), failed: z.int() }),
  rejected: z.object({ passed: z.int(), failed: z.int() }),
  kappa: z.number().nullable().describe('Null when the reviewers gave only one of the two decisions.'),
});
export type Agreement = z.infer<typeof agreementSchema>;

const judgeStandingSchema = z.object({
  name: z.string(),
  agreement: agreementSchema.nullable().describe('Null: it has not been checked as it now is.'),
});
export type JudgeStanding = z.infer<typeof judgeStandingSchema>;

export const evalReportSchema = z
  .object({
    cases: z.array(z.object({ id: z.string(), trials: z.array(trialSchema).min(1) })),
    passK: z.array(z.object({ k: z.int(), value: z.number(), low: z.number(), high: z.number() })),
    judges: z.array(judgeStandingSchema),
    usage: usageSchema,
  })
  .meta({ id: 'EvalReport' });
export type EvalReport = z.infer<typeof evalReportSchema>;

const scoreSchema = z.object({ cases: z.int(), before: z.number(), after: z.number() });
export type Score = z.infer<typeof scoreSchema>;

/** The `facts` of a lesson's card. Each score is the share of trials that passed. */
export const lessonScoresSchema = z.object({
  training: scoreSchema,
  heldApart: scoreSchema,
  committed: scoreSchema,
  uncheckedJudges: z.array(z.string()),
});
export type LessonScores = z.infer<typeof lessonScoresSchema>;

/** The `arguments` of a lesson's card. */
export const lessonChangeSchema = z.object({
  agent: z.string(),
  base: z.int().nullable().describe('The version that it was measured against.'),
  before: z.array(z.string()),
  after: z.array(z.string()),
});
export type LessonChange = z.infer<typeof lessonChangeSchema>;

export type LessonFate = 'removed' | 'kept' | 'added';

/** What goes, and then the whole new list in its order. */
export function lessonDiffOf({ before, after }: LessonChange): { fate: LessonFate; text: string }[] {
  return [
    ...before.filter((text) => !after.includes(text)).map((text) => ({ fate: 'removed', text }) as const),
    ...after.map((text) => ({ fate: before.includes(text) ? 'kept' : 'added', text }) as const),
  ];
}

const findingSchema = z.object({
  agent: z.string(),
  outcome: z.enum([
    'proposed',
    'too_few_cases',
    'no_gain',
    'no_gain_held_apart',
    'breaks_committed',
    'out_of_budget',
    'not_run',
  ]),
  why: z.string(),
  approvalId: z.string().optional(),
  lessons: z.array(z.string()).optional().describe('The best candidate.'),
  scores: lessonScoresSchema.partial(),
});
export type LearningFinding = z.infer<typeof findingSchema>;

export const learningReportSchema = z.object({ agents: z.array(findingSchema), usage: usageSchema });
export type LearningReport = z.infer<typeof learningReportSchema>;

export const evalJobKindSchema = z.enum(['eval', 'learning']);

/** An eval or a round of learning. */
export const evalJobSchema = z
  .object({
    id: z.string(),
    kind: evalJobKindSchema,
    status: z.enum(['running', 'done', 'failed']),
    by: personSchema.nullable().describe('Null for the nightly one.'),
    problem: z.string().nullable(),
    evaluation: evalReportSchema.nullable(),
    learning: learningReportSchema.nullable(),
    createdAt: timeSchema,
  })
  .meta({ id: 'Study' });
export type EvalJob = z.infer<typeof evalJobSchema>;

export const newEvalJobSchema = z
  .object({
    kind: evalJobKindSchema,
    evaluation: evalReportSchema.optional().describe('Stores a report that was made elsewhere, and runs nothing.'),
  })
  .refine(({ kind, evaluation }) => kind === 'eval' || !evaluation, { path: ['evaluation'], error: 'is for an eval' });
export type NewEvalJob = z.infer<typeof newEvalJobSchema>;

export const evalJobQuerySchema = pageQuerySchema.extend({ kind: evalJobKindSchema.optional() });
export type EvalJobQuery = z.infer<typeof evalJobQuerySchema>;

export const lessonVersionsSchema = z
  .object({
    agent: z.string(),
    active: z.int().nullable(),
    versions: z.array(
      z.object({
        version: z.int(),
        previous: z.int().nullable().describe('What a rollback returns to.'),
        lessons: z.array(z.string()),
        approvalId: z.string(),
        at: timeSchema,
      }),
    ),
  })
  .meta({ id: 'LessonBook' });
export type LessonVersions = z.infer<typeof lessonVersionsSchema>;

export const rollbackSchema = z.object({
  version: z.int().describe('The active one, so that a repeat goes no further back.'),
  reason: reasonSchema,
});
export type Rollback = z.infer<typeof rollbackSchema>;

export function activeLessonsOf(book: LessonVersions | undefined): string[] {
  return book?.versions.find(({ version }) => version === book.active)?.lessons ?? [];
}

/** The one session that no customer owns. It holds the agents' lessons and their cards, and is in no list. */
export const LESSONS_SESSION = `ses_${'0'.repeat(32)}`;
