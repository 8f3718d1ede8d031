import type { Approval, ApprovalStatus, DecisionName, Withheld } from '../approval.js';
import type { Outcome } from '../call.js';
import { asLabel, listOf } from './names.js';

/* What staff read about a card, in the console and wherever else they are told of it. */

export type Tone = 'good' | 'warn' | 'bad' | 'info' | 'neutral';
export type Label = readonly [text: string, tone: Tone];

export const OUTCOMES: Record<Outcome, Label> = {
  ok: ['Ran', 'good'],
  error: ['Ran and failed', 'bad'],
  check_failed: ['Ran, but failed its check', 'bad'],
  output_blocked: ['Ran; its output was blocked', 'warn'],
  stopped: ['Stopped while it ran', 'neutral'],
  unknown: ['May have run', 'warn'],
  answered: ['Not run: a reviewer answered', 'neutral'],
  marked_done: ['Marked as done', 'good'],
  marked_failed: ['Marked as failed', 'bad'],
  invalid: ['Not run: invalid arguments', 'neutral'],
  blocked: ['Not run: blocked by a guardrail', 'neutral'],
  denied: ['Not run: denied by policy', 'neutral'],
  duplicate: ['Not run: a repeat', 'neutral'],
  rejected: ['Not run: rejected', 'neutral'],
  expired: ['Not run: expired', 'neutral'],
  withdrawn: ['Not run: withdrawn', 'neutral'],
  stale: ['Not run: out of date', 'neutral'],
  unavailable: ['Not run: unavailable', 'neutral'],
  cancelled: ['Not run: cancelled', 'neutral'],
};

const WITHHELD: Record<Withheld['seam'], string> = {
  input: 'A message from the customer was held back',
  toolOutput: 'A tool’s result was held back',
  output: 'An answer to the customer was held back',
};

export function headlineOf({ withheld, preview, target, tool }: Approval): string {
  if (withheld) return WITHHELD[withheld.seam];
  return preview?.summary ?? (target ? `Hand the customer to ${target}` : asLabel(tool ?? 'call'));
}

export const STATUSES: Record<ApprovalStatus, Label> = {
  pending: ['Waiting', 'warn'],
  approved: ['Approved', 'good'],
  rejected: ['Rejected', 'bad'],
  answered: ['Answered', 'info'],
  expired: ['Expired', 'neutral'],
  withdrawn: ['Withdrawn', 'neutral'],
  stale: ['Out of date', 'neutral'],
};

/** The usual standing of a card in the queue, whose rows mark only the others. */
export const NEEDS_REVIEW: Label = ['Needs review', 'warn'];

/** What has become of the card's call. */
export function executionOf({ execution: { status, outcome, waitsFor, isRetry } }: Approval): Label {
  if (outcome) return OUTCOMES[outcome];
  if (waitsFor === 'result') return ['Started, and waiting for its result', 'info'];
  if (status === 'running') return ['Running', 'info'];
  if (isRetry) return OUTCOMES.unknown;
  return [waitsFor ? 'Not started: its MCP server is down' : 'Not started yet', 'info'];
}

/** An approval says nothing of whether the call ran, so it is green only once that has. */
function endingOf(card: Approval): Label {
  const { status, kind, execution } = card;
  const isAboutCall = kind === 'unknown_outcome' || ((kind === 'tool' || kind === 'handoff') && status === 'approved');
  if (!isAboutCall) return execution.outcome === 'unknown' && status === 'stale' ? OUTCOMES.unknown : STATUSES[status];
  const [words, tone] = executionOf(card);
  return [status === 'approved' ? `Approved · ${words}` : words, tone];
}

/** The one label of a card, wherever it is shown. */
export function standingOf(card: Approval): Label {
  const { status, kind, action, approvals = 1, votes = [] } = card;
  if (status !== 'pending') return endingOf(card);
  if (action === 'confirm') return ['For the customer to confirm', 'neutral'];
  if (kind === 'unknown_outcome')
    return [votes.length > 0 ? `${votes.length} of ${approvals} votes to run it again` : 'Outcome unknown', 'bad'];
  if (kind === 'sample') return ['Spot check', 'info'];
  if (kind === 'lesson' && approvals === 1) return ['New lessons', 'info'];
  return approvals > 1 ? [`${votes.length} of ${approvals} approvals`, 'warn'] : NEEDS_REVIEW;
}

export const VERBS: Record<DecisionName, string> = {
  approve: 'approved it',
  reject: 'rejected it',
  respond: 'answered in the tool’s place',
  retry: 'chose to run it again',
  mark_done: 'marked it as done',
  mark_failed: 'marked it as failed',
};

/** How a closed card came to close, and who did it. */
export function closingOf({ status, votes = [] }: Approval): string {
  if (status === 'expired') return 'Nobody decided before the deadline.';
  if (status === 'withdrawn') return 'The request was withdrawn.';
  if (status === 'stale') return 'Things changed after this card opened, so it no longer counts.';
  const last = votes.at(-1);
  if (!last) return `This card is ${status}.`;
  const names = votes.filter(({ decision }) => decision === last.decision).map(({ by }) => by.name);
  return `${listOf(names)} ${VERBS[last.decision]}.`;
}

export function whyStopped({ kind, rule, why, action }: Approval): string {
  if (kind === 'sample') return `The rule “${rule}” allows this call, and picks some to be looked at afterwards.`;
  if (kind === 'unknown_outcome' || !rule) return why ?? 'It needs a review.';
  const ruled = `The rule “${rule}” asks ${action === 'confirm' ? 'the customer to confirm' : 'for a review'}.`;
  return why ? `${why} (Rule: “${rule}”.)` : ruled;
}
