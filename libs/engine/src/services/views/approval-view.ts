import type { Approval, User } from '@app/protocol';
import type { ApprovalRow } from '@app/store';
import { viewOf } from '../../base/access.js';

function sharedPart(card: ApprovalRow): Approval {
  const { id, sessionId, userId, kind, status, action, agent, execution, createdAt, expiresAt, resolvedAt, revision } =
    card;
  const subject = { tool: card.tool ?? undefined, target: card.target ?? undefined };
  return {
    id,
    sessionId,
    userId,
    kind,
    status,
    action,
    agent,
    ...subject,
    execution,
    createdAt,
    expiresAt,
    resolvedAt,
    revision,
  };
}

export function staffApproval(card: ApprovalRow): Approval {
  const { preview, digest, callId, rule, why, roles, approvals, votes, escalation, schema, sources, earlier } = card;
  const claim = card.claim && card.claim.until > new Date().toISOString() ? card.claim : null;
  const terms = { rule, why, roles, approvals, votes, escalation, claim };
  const dossier = {
    preview,
    schema,
    sources,
    earlier,
    evidence: card.evidence,
    withheld: card.withheld,
    replaces: card.replaces,
  };
  return { ...sharedPart(card), arguments: card.arguments ?? undefined, digest, callId, ...terms, ...dossier };
}

/** A customer sees what a card is about only when it is theirs to confirm. A preview's facts are always for staff. */
function customerApproval(card: ApprovalRow): Approval {
  if (card.action !== 'confirm') return sharedPart(card);
  const preview = card.preview && { summary: card.preview.summary };
  return { ...sharedPart(card), arguments: card.arguments ?? undefined, digest: card.digest, preview };
}

/** Undefined when this user may not know of the card. */
export function approvalView(card: ApprovalRow, user: User): Approval | undefined {
  const view = viewOf(user, card);
  if (view === 'staff') return staffApproval(card);
  return view && card.kind !== 'sample' ? customerApproval(card) : undefined;
}
