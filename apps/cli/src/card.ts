import { type Approval, type LessonFate, type Score, isAssent, lessonChangeSchema, lessonDiffOf } from '@app/protocol';
import { lessonScoresSchema } from '@app/protocol';
import { count, customerOf, percent, shorten, timeOf } from './print.js';
import { type Columns, printFields } from './table.js';

const SUMMARY_LENGTH = 60;

const jsonOf = (value: unknown): string | undefined => (value === undefined ? undefined : JSON.stringify(value));

function votesOf({ votes = [], approvals }: Approval): string | undefined {
  if (approvals === undefined) return undefined;
  return `${votes.filter(({ decision }) => isAssent(decision)).length} of ${approvals}`;
}

/** No digest: a row shows too little of a card to decide on. */
export const CARD_COLUMNS: Columns<Approval> = {
  ID: (card) => card.id,
  STATUS: (card) => card.status,
  KIND: (card) => card.kind,
  CALL: (card) => card.target ?? card.tool,
  APPROVALS: votesOf,
  OPENED: (card) => timeOf(card.createdAt),
  SUMMARY: (card) =>
    shorten(card.preview?.summary ?? card.withheld?.text ?? jsonOf(card.arguments) ?? '', SUMMARY_LENGTH),
};

type Fields = Parameters<typeof printFields>[0];

export function scoreOf({ cases, before, after }: Score): string {
  if (cases === 0) return 'no cases';
  return `${percent(before)} of trials passed before and ${percent(after)} after, on ${count(cases, 'case')}`;
}

const SIGNS: Record<LessonFate, string> = { removed: '-', kept: ' ', added: '+' };

/** Its session is not a real one. */
function lessonFieldsOf({ agent, arguments: args, preview }: Approval): Fields {
  const change = lessonChangeSchema.parse(args);
  const { heldApart, training, committed, uncheckedJudges } = lessonScoresSchema.parse(preview?.facts);
  return {
    Agent: agent,
    Summary: preview?.summary,
    'Based on': change.base === null ? 'no lessons' : `version ${change.base}`,
    Lessons: lessonDiffOf(change).map(({ fate, text }) => `${SIGNS[fate]} ${text}`),
    'Held apart': scoreOf(heldApart),
    Training: scoreOf(training),
    Committed: scoreOf(committed),
    Judges: uncheckedJudges.map((name) => `${name}: NOT CHECKED against reviewers`),
  };
}

function callFieldsOf(card: Approval): Fields {
  return {
    Session: card.sessionId,
    Customer: customerOf(card),
    Agent: card.agent,
    Tool: card.tool,
    'Handoff to': card.target,
    Summary: card.preview?.summary,
    Arguments: Object.entries(card.arguments ?? {}).map(([name, value]) => `${jsonOf(name)}: ${jsonOf(value)}`),
    Facts: jsonOf(card.preview?.facts),
  };
}

/** All that a decision rests on, with nothing shortened. */
export function printCard(card: Approval): void {
  const { withheld, evidence, claim, escalation, execution } = card;
  printFields({
    Card: card.id,
    Status: card.status,
    Kind: card.action === 'confirm' ? `${card.kind}, for the customer to confirm` : card.kind,
    ...(card.kind === 'lesson' ? lessonFieldsOf(card) : callFieldsOf(card)),
    Findings: card.findings?.map(({ check, message }) => `${check}: ${message}`),
    Guidance: card.guidance,
    "A model's advice": card.advice && `${card.advice.verdict}: ${card.advice.reason}`,
    Links: card.preview?.links?.map(({ label, url }) => `${label}: ${url}`),
    Edits: card.edits?.map(
      ({ by, from, to, note }) => `${by.name} changed ${jsonOf(from)} to ${jsonOf(to)}${note ? `; note: ${note}` : ''}`,
    ),
    Sources: card.sources?.map(({ path, origin, tool }) => `${path}: ${[origin, tool].join(' ').trim()}`),
    Withheld: withheld && `(${withheld.seam}) ${withheld.text}`,
    Evidence: evidence && `${evidence.returned ? 'returned' : 'threw'} at ${timeOf(evidence.at)}: ${evidence.output}`,
    Earlier: card.earlier?.map(({ at, outcome }) => `the same call at ${timeOf(at)}: ${outcome ?? 'not ended'}`),
    Replaces: card.replaces,
    Rule: card.rule,
    Why: card.why,
    Roles: card.roles?.join(', '),
    Escalation: escalation && `to ${escalation.roles.join(', ')} at ${timeOf(escalation.at)}`,
    Approvals: votesOf(card),
    Votes: card.votes?.map(({ by, decision, reason, note }) =>
      [`${decision} by ${by.name}`, reason && `reason: ${reason}`, note && `note: ${note}`].filter(Boolean).join('; '),
    ),
    'Claimed by': claim?.by.name,
    Execution: [
      execution.status,
      execution.outcome,
      execution.waitsFor && `waiting for its ${execution.waitsFor === 'server' ? 'MCP server' : 'result'}`,
    ]
      .filter(Boolean)
      .join(', '),
    Opened: timeOf(card.createdAt),
    Expires: timeOf(card.expiresAt),
    Digest: card.digest,
  });
}
