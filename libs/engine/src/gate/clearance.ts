import type { ApprovalRow, CallRow, SessionState, Terms } from '@app/store';
import { isSameJson } from '../base/digest.js';
import { requiredBy } from '../state/cards.js';
import { allOf, because, isAtLeastAsStrict, metBy, type Requirement } from '../state/requirement.js';
import type { Assessment } from './assess.js';

/** Why an approved call may not start yet, and the card that it needs. */
export interface Obstacle {
  terms: Terms;
  /** Whether the last approval is void, rather than merely not the only one that is needed. */
  isStale: boolean;
}

function whatChanged(card: ApprovalRow, { args, preview }: Assessment): string | undefined {
  if (!isSameJson(args.json, card.arguments))
    return 'The tool would now get other arguments than those that were approved.';
  return isSameJson(preview?.facts ?? null, card.preview?.facts ?? null)
    ? undefined
    : 'The facts have changed since the last card.';
}

/** The approvals of the call's next attempt. Those from before an unknown outcome were for an earlier one. */
export function approvalsOf({ cards }: SessionState, call: CallRow): ApprovalRow[] {
  const own = cards.filter(({ callId }) => callId === call.id);
  const since = own.findLastIndex(({ kind }) => kind === 'unknown_outcome');
  return own.slice(Math.max(since, 0)).filter(({ status }) => status === 'approved');
}

/** All that the call has ever required, and what it does today. */
export function requiredNow(state: SessionState, call: CallRow, today: Requirement): Requirement {
  return allOf(today, requiredBy(state, call));
}

/** `last` is the card that was approved last. `lapsed` says why an approval no longer counts, by its card's id. */
export function obstacleTo(
  last: ApprovalRow,
  approvals: ApprovalRow[],
  required: Requirement,
  assessment: Assessment,
  lapsed: Map<string, string>,
): Obstacle | undefined {
  const flawIn = (card: ApprovalRow): string | undefined => whatChanged(card, assessment) ?? lapsed.get(card.id);
  const met = metBy(approvals.filter((card) => !flawIn(card)));
  const flaw = flawIn(last);
  const unmet = required.find((terms) => !isAtLeastAsStrict(met, [terms])) ?? (flaw ? required[0] : undefined);
  if (!unmet) return undefined;
  if (flaw) return { terms: because(unmet, flaw), isStale: true };
  const isStale = !required.some((terms) => isAtLeastAsStrict(metBy([last]), [terms]));
  const why = isStale
    ? 'The policy now asks for more than the last card did.'
    : 'This is needed as well as the last approval.';
  return { terms: because(unmet, approvals.map(({ id }) => lapsed.get(id)).find(Boolean) ?? why), isStale };
}
