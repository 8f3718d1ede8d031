import { randomUUID } from 'node:crypto';
import type { ApprovalKind, ApprovalStatus, Execution, Outcome, Person } from '@app/protocol';
import { type ApprovalRow, type CallRow, type Draft, newId, type SessionState, type Requirement } from '@app/store';
import { digestOf } from '../base/digest.js';
import { moveApproval } from './moves.js';
import { allOf, type Requirements } from './requirements.js';
import { approvalOf } from './select.js';

/** What helps a person decide. */
export type ReviewContext = Partial<
  Pick<ApprovalRow, 'preview' | 'findings' | 'schema' | 'sources' | 'earlier' | 'withheld'>
>;

/** What an approval that has no call is about. */
type Topic = Partial<Pick<ApprovalRow, 'agent' | 'arguments'>>;

const later = (now: string, ms: number): string => new Date(Date.parse(now) + ms).toISOString();

export function scheduleTimer(draft: Draft, approval: ApprovalRow, startAfter: string): void {
  const data = { sessionId: approval.sessionId, approvalId: approval.id };
  draft.jobs.push({ queue: 'timer', id: randomUUID(), data, startAfter });
}

function applyRequirement(draft: Draft, approval: ApprovalRow, requirement: Requirement): void {
  const {
    action,
    rule,
    why = null,
    guidance = null,
    roles = [],
    approvals = 1,
    expiresIn,
    escalate: next,
  } = requirement;
  Object.assign(approval, { action, rule, why, guidance, roles, approvals });
  approval.expiresAt = expiresIn ? later(draft.now, expiresIn) : null;
  approval.escalation = next ? { at: later(draft.now, next.after), roles: next.roles, done: false } : null;
  for (const time of [approval.expiresAt, approval.escalation?.at]) if (time) scheduleTimer(draft, approval, time);
}

/** Under the same rule the clocks keep running, or edits could put a deadline off for ever. */
export function changeRequirement(draft: Draft, approval: ApprovalRow, requirement: Requirement): void {
  const { rule, action, expiresAt, escalation } = approval;
  applyRequirement(draft, approval, requirement);
  if (rule === null || rule !== requirement.rule || action !== requirement.action) return;
  approval.expiresAt = expiresAt ?? approval.expiresAt;
  if (!approval.escalation || !escalation) return;
  approval.escalation.at = escalation.at;
  if (escalation.done) escalate(approval);
}

export function escalate(approval: ApprovalRow): void {
  if (!approval.escalation) return;
  approval.escalation.done = true;
  // With no roles any reviewer may decide, and adding some would narrow that.
  if (approval.roles.length > 0) approval.roles = [...new Set([...approval.roles, ...approval.escalation.roles])];
}

/** The terms on which an approval was opened, with its clocks wound back. */
function requirementOf(approval: ApprovalRow): Requirement {
  const { action, rule, roles, approvals, expiresAt, escalation } = approval;
  const after = (time: string): number => Date.parse(time) - Date.parse(approval.createdAt);
  const pending = escalation && !escalation.done ? { after: after(escalation.at), roles: escalation.roles } : undefined;
  return { action, rule, roles, approvals, expiresIn: expiresAt ? after(expiresAt) : undefined, escalate: pending };
}

/** All that a call has required so far. */
export function requiredBy({ approvals }: SessionState, call: CallRow): Requirements {
  const decisive = approvals.filter(
    ({ callId, kind }) => callId === call.id && kind !== 'sample' && kind !== 'content',
  );
  return call.gated?.required ?? allOf([], decisive.map(requirementOf));
}

export function setRequired(call: CallRow, required: Requirements): void {
  // Each approval says for itself why it opened.
  if (call.gated) call.gated.required = required.map(({ why: _why, ...requirement }) => requirement);
}

/** Chained, so that editing an approval back to what it was does not revive a decision made before the edits. */
export function sealApproval(approval: ApprovalRow): void {
  approval.digest = digestOf(
    approval.digest,
    approval.id,
    approval.kind,
    approval.arguments,
    approval.preview,
    approval.withheld,
    approval.rule,
  );
}

/** A `sample` approval only looks on; any other becomes its call's current approval. */
export function openApproval(
  draft: Draft,
  kind: ApprovalKind,
  requirement: Requirement,
  reviewContext: ReviewContext & Topic,
  call?: CallRow,
): ApprovalRow {
  const { session } = draft;
  const approval: ApprovalRow = {
    id: newId('apr'),
    sessionId: session.id,
    userId: session.userId,
    issuer: session.issuer,
    userName: session.user.name,
    callId: call?.id ?? null,
    replaces: call && approvalOf(draft, call)?.status === 'stale' ? call.approvalId : null,
    kind,
    status: 'pending',
    revision: 0,
    agent: call?.agent ?? reviewContext.agent ?? session.agent,
    tool: call?.kind === 'tool' ? call.tool : null,
    target: call?.target ?? null,
    arguments: (call ?? reviewContext).arguments ?? null,
    preview: reviewContext.preview ?? null,
    findings: reviewContext.findings ?? null,
    withheld: reviewContext.withheld ?? null,
    schema: reviewContext.schema ?? null,
    sources: reviewContext.sources ?? [],
    earlier: reviewContext.earlier ?? [],
    edited: false,
    digest: '',
    action: requirement.action,
    rule: null,
    why: null,
    roles: [],
    approvals: 1,
    escalation: null,
    expiresAt: null,
    votes: [],
    claim: null,
    execution: call ? executionOf(call) : { status: 'not_started' },
    evidence: null,
    createdAt: draft.now,
    resolvedAt: null,
  };
  applyRequirement(draft, approval, requirement);
  sealApproval(approval);
  draft.approvals.push(approval);
  session.hasCards = true;
  if (call && kind !== 'sample') call.approvalId = approval.id;
  draft.emit('approval.requested', { approvalId: approval.id, callId: call?.id, kind, digest: approval.digest });
  return approval;
}

export function resolveApproval(draft: Draft, approval: ApprovalRow, status: ApprovalStatus, by?: Person): void {
  moveApproval(approval, status);
  approval.resolvedAt = draft.now;
  approval.claim = null;
  const mayHaveRun = approval.kind === 'unknown_outcome' || approval.execution.isRetry;
  if (status === 'stale')
    approval.execution = mayHaveRun
      ? { status: 'unknown', outcome: 'unknown' }
      : { status: 'not_run', outcome: 'stale' };
  draft.emit('approval.resolved', {
    approvalId: approval.id,
    callId: approval.callId ?? undefined,
    kind: approval.kind,
    status,
    by,
  });
}

const ENDINGS: Partial<Record<Outcome, Execution['status']>> = {
  ok: 'succeeded',
  marked_done: 'succeeded',
  output_blocked: 'succeeded',
  error: 'failed',
  check_failed: 'failed',
  marked_failed: 'failed',
  stopped: 'failed',
};

export const mayHaveTakenEffect = ({ kind, attempts, effect }: CallRow): boolean =>
  kind === 'tool' && attempts > 0 && effect !== 'read';

export function executionOf(call: CallRow): Execution {
  const { status, outcome, gated } = call;
  if (outcome) return { status: ENDINGS[outcome] ?? 'not_run', outcome };
  if (['running', 'delegated', 'withheld'].includes(status)) return { status: 'running' };
  if (status === 'deferred') return { status: 'running', waitsFor: 'result' };
  const isShared = new Set(gated?.required?.map(({ action }) => action)).size > 1;
  const shared = isShared && { needsConfirmation: true };
  if (status === 'unknown') return { status: 'unknown', outcome: 'unknown', ...shared };
  return {
    status: 'not_started',
    ...(status === 'waiting' && { waitsFor: 'server' }),
    ...(mayHaveTakenEffect(call) && { isRetry: true }),
    ...shared,
  };
}
