import type { ApprovalRow, CallRow, SessionState, Requirement } from '@app/store';
import { isSameJson } from '../base/digest.js';
import { requiredBy } from '../state/approvals.js';
import { allOf, because, isAtLeastAsStrict, metBy, type Requirements } from '../state/requirements.js';
import type { Assessment } from './assess.js';

/** Why an approved call may not start yet, and the approval that it needs. */
export interface Obstacle {
  requirement: Requirement;
  /** Whether the last approval is void, rather than merely not the only one that is needed. */
  isStale: boolean;
}

function whatChanged(approval: ApprovalRow, { args, preview }: Assessment): string | undefined {
  if (!isSameJson(args.json, approval.arguments))
    return 'The tool would now get other arguments than those that were approved.';
  return isSameJson(preview?.facts ?? null, approval.preview?.facts ?? null)
    ? undefined
    : 'The facts have changed since the last card.';
}

/** The approvals of the call's next attempt. Those from before an unknown outcome were for an earlier one. */
export function approvalsOf({ approvals }: SessionState, call: CallRow): ApprovalRow[] {
  const own = approvals.filter(({ callId }) => callId === call.id);
  const since = own.findLastIndex(({ kind }) => kind === 'unknown_outcome');
  return own.slice(Math.max(since, 0)).filter(({ status }) => status === 'approved');
}

/** All that the call has ever required, and what it does today. */
export function requiredNow(state: SessionState, call: CallRow, today: Requirements): Requirements {
  return allOf(today, requiredBy(state, call));
}

/** `last` is the latest of the approvals. `lapsed` says why an approval no longer counts, by its id. */
export function obstacleTo(
  last: ApprovalRow,
  approvals: ApprovalRow[],
  required: Requirements,
  assessment: Assessment,
  lapsed: Map<string, string>,
): Obstacle | undefined {
  const flawIn = (approval: ApprovalRow): string | undefined =>
    whatChanged(approval, assessment) ?? lapsed.get(approval.id);
  const met = metBy(approvals.filter((approval) => !flawIn(approval)));
  const flaw = flawIn(last);
  const unmet =
    required.find((requirement) => !isAtLeastAsStrict(met, [requirement])) ?? (flaw ? required[0] : undefined);
  if (!unmet) return undefined;
  if (flaw) return { requirement: because(unmet, flaw), isStale: true };
  const isStale = !required.some((requirement) => isAtLeastAsStrict(metBy([last]), [requirement]));
  const why = isStale
    ? 'The policy now asks for more than the last card did.'
    : 'This is needed as well as the last approval.';
  return { requirement: because(unmet, approvals.map(({ id }) => lapsed.get(id)).find(Boolean) ?? why), isStale };
}
