import { isSameJson } from '@app/engine';
import type { EventType } from '@app/protocol';
import type { ApprovalRow, Draft } from '@app/store';

export interface CardChange {
  card: ApprovalRow;
  /** Undefined for one that has just opened. */
  before: ApprovalRow | undefined;
  type: EventType;
}

/** A claim or a model's advice is no news. */
const newsIn = ({ status, digest, votes, roles, escalation, execution }: ApprovalRow): unknown[] => [
  status,
  digest,
  votes,
  roles,
  escalation,
  execution,
];

/** The reviewers' cards that a commit opens or changes. */
export function cardChangesIn(draft: Draft): CardChange[] {
  const { base, events } = draft;
  return draft.changed('approvals').flatMap((card) => {
    const before = base.approvals.find(({ id }) => id === card.id);
    if (card.action !== 'review' || (before && isSameJson(newsIn(before), newsIn(card)))) return [];
    const last = events.findLast(({ data }) => 'approvalId' in data && data.approvalId === card.id);
    return { card, before, type: before ? (last?.type ?? 'tool.started') : 'approval.requested' };
  });
}

export const hasJustEscalated = ({ card, before }: CardChange): boolean =>
  !!card.escalation?.done && !before?.escalation?.done;

/** The roles whose holders should hear of it. */
export function audienceOf({ roles, escalation }: ApprovalRow): string[] {
  return [...(roles.length > 0 ? roles : ['reviewer']), ...(escalation?.done ? escalation.roles : [])];
}
