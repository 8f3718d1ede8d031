import type { Approval, User } from '@app/protocol';
import type { ApprovalRow } from '@app/store';
import { viewOf } from '../../base/access.js';

function sharedPart(approval: ApprovalRow): Approval {
  const { id, sessionId, userId, kind, status, action, agent, execution, createdAt, expiresAt, resolvedAt, revision } =
    approval;
  const subject = {
    tool: approval.tool ?? undefined,
    target: approval.target ?? undefined,
    summary: approval.preview?.customerSummary,
  };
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

export function staffApproval(approval: ApprovalRow): Approval {
  const { preview, digest, callId, rule, why, roles, approvals, votes, escalation, schema, sources, earlier } =
    approval;
  const claim = approval.claim && approval.claim.until > new Date().toISOString() ? approval.claim : null;
  const terms = { rule, why, roles, approvals, votes, escalation, claim };
  const reviewContext = {
    findings: approval.findings ?? [],
    guidance: approval.guidance ?? null,
    advice: approval.advice ?? null,
    edits: approval.edits ?? [],
    preview,
    schema,
    sources,
    earlier,
    evidence: approval.evidence,
    withheld: approval.withheld,
    replaces: approval.replaces,
  };
  return {
    ...sharedPart(approval),
    userName: approval.userName,
    issuer: approval.issuer,
    arguments: approval.arguments ?? undefined,
    digest,
    callId,
    ...terms,
    ...reviewContext,
  };
}

/** A customer sees what an approval is about only when it is theirs to confirm. A preview's facts are always for staff. */
function customerApproval(approval: ApprovalRow): Approval {
  if (approval.action !== 'confirm') return sharedPart(approval);
  const preview = approval.preview && { summary: approval.preview.summary };
  return { ...sharedPart(approval), arguments: approval.arguments ?? undefined, digest: approval.digest, preview };
}

/** Undefined when this user may not know of the approval. */
export function approvalView(approval: ApprovalRow, user: User): Approval | undefined {
  const view = viewOf(user, approval);
  if (view === 'staff') return staffApproval(approval);
  return view && approval.kind !== 'sample' ? customerApproval(approval) : undefined;
}
