import { randomUUID } from 'node:crypto';
import type { ApprovalKind, ApprovalStatus, Execution, Outcome, Person } from '@app/protocol';
import { type ApprovalRow, type CallRow, type Draft, newId, type SessionState, type Terms } from '@app/store';
import { digestOf } from '../base/digest.js';
import { moveCard } from './moves.js';
import { allOf, type Requirement } from './requirement.js';
import { cardOf } from './select.js';

/** What helps a person decide. */
export type Dossier = Partial<Pick<ApprovalRow, 'preview' | 'schema' | 'sources' | 'earlier' | 'withheld'>>;

/** What a card that has no call is about. */
type Topic = Partial<Pick<ApprovalRow, 'agent' | 'arguments'>>;

const later = (now: string, ms: number): string => new Date(Date.parse(now) + ms).toISOString();

export function scheduleTimer(draft: Draft, card: ApprovalRow, startAfter: string): void {
  const data = { sessionId: card.sessionId, approvalId: card.id };
  draft.jobs.push({ queue: 'timer', id: randomUUID(), data, startAfter });
}

function applyTerms(draft: Draft, card: ApprovalRow, terms: Terms): void {
  const { action, rule, why = null, roles = [], approvals = 1, expiresIn, escalate: next } = terms;
  Object.assign(card, { action, rule, why, roles, approvals });
  card.expiresAt = expiresIn ? later(draft.now, expiresIn) : null;
  card.escalation = next ? { at: later(draft.now, next.after), roles: next.roles, done: false } : null;
  for (const time of [card.expiresAt, card.escalation?.at]) if (time) scheduleTimer(draft, card, time);
}

/** Under the same rule the clocks keep running, or edits could put a deadline off for ever. */
export function changeTerms(draft: Draft, card: ApprovalRow, terms: Terms): void {
  const { rule, action, expiresAt, escalation } = card;
  applyTerms(draft, card, terms);
  if (rule === null || rule !== terms.rule || action !== terms.action) return;
  card.expiresAt = expiresAt ?? card.expiresAt;
  if (!card.escalation || !escalation) return;
  card.escalation.at = escalation.at;
  if (escalation.done) escalate(card);
}

export function escalate(card: ApprovalRow): void {
  if (!card.escalation) return;
  card.escalation.done = true;
  // With no roles any reviewer may decide, and adding some would narrow that.
  if (card.roles.length > 0) card.roles = [...new Set([...card.roles, ...card.escalation.roles])];
}

/** The terms on which a card was opened, with its clocks wound back. */
function termsOf(card: ApprovalRow): Terms {
  const { action, rule, roles, approvals, expiresAt, escalation } = card;
  const after = (time: string): number => Date.parse(time) - Date.parse(card.createdAt);
  const pending = escalation && !escalation.done ? { after: after(escalation.at), roles: escalation.roles } : undefined;
  return { action, rule, roles, approvals, expiresIn: expiresAt ? after(expiresAt) : undefined, escalate: pending };
}

/** All that a call has required so far. */
export function requiredBy({ cards }: SessionState, call: CallRow): Requirement {
  const decisive = cards.filter(({ callId, kind }) => callId === call.id && kind !== 'sample' && kind !== 'content');
  return call.gated?.required ?? allOf([], decisive.map(termsOf));
}

export function setRequired(call: CallRow, required: Requirement): void {
  // Each card says for itself why it opened.
  if (call.gated) call.gated.required = required.map(({ why: _why, ...terms }) => terms);
}

/** Chained, so that editing a card back to what it was does not revive a decision made before the edits. */
export function sealCard(card: ApprovalRow): void {
  card.digest = digestOf(card.digest, card.id, card.kind, card.arguments, card.preview, card.withheld, card.rule);
}

/** A `sample` card only looks on; any other becomes its call's current card. */
export function openCard(
  draft: Draft,
  kind: ApprovalKind,
  terms: Terms,
  dossier: Dossier & Topic,
  call?: CallRow,
): ApprovalRow {
  const { session } = draft;
  const card: ApprovalRow = {
    id: newId('apr'),
    sessionId: session.id,
    userId: session.userId,
    issuer: session.issuer,
    callId: call?.id ?? null,
    replaces: call && cardOf(draft, call)?.status === 'stale' ? call.approvalId : null,
    kind,
    status: 'pending',
    revision: 0,
    agent: call?.agent ?? dossier.agent ?? session.agent,
    tool: call?.kind === 'tool' ? call.tool : null,
    target: call?.target ?? null,
    arguments: (call ?? dossier).arguments ?? null,
    preview: dossier.preview ?? null,
    withheld: dossier.withheld ?? null,
    schema: dossier.schema ?? null,
    sources: dossier.sources ?? [],
    earlier: dossier.earlier ?? [],
    edited: false,
    digest: '',
    action: terms.action,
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
  applyTerms(draft, card, terms);
  sealCard(card);
  draft.cards.push(card);
  session.hasCards = true;
  if (call && kind !== 'sample') call.approvalId = card.id;
  draft.emit('approval.requested', { approvalId: card.id, callId: call?.id, kind, digest: card.digest });
  return card;
}

export function resolveCard(draft: Draft, card: ApprovalRow, status: ApprovalStatus, by?: Person): void {
  moveCard(card, status);
  card.resolvedAt = draft.now;
  card.claim = null;
  if (status === 'stale' && card.kind !== 'unknown_outcome') card.execution = { status: 'not_run', outcome: 'stale' };
  draft.emit('approval.resolved', {
    approvalId: card.id,
    callId: card.callId ?? undefined,
    kind: card.kind,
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
