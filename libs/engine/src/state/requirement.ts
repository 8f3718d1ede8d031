import type { ApprovalRow, Terms } from '@app/store';

/** What a call needs before it runs: an approved card on each of these terms. Reviews come first. */
export type Requirement = Terms[];

/** Terms, or what a card stands for. The roles of one that has escalated include those that the escalation added. */
type Decider = Terms & { hasEscalated?: boolean };

const reachOf = ({ roles = [], escalate }: Terms): string[] => [...roles, ...(escalate?.roles ?? [])];
const allIn = (roles: string[], allowed: string[]): boolean => roles.every((role) => allowed.includes(role));
const sharedBy = (roles: string[], others: string[]): string[] => roles.filter((role) => others.includes(role));

/** An empty list of roles means any reviewer. */
function implies(one: Decider, other: Terms): boolean {
  const [roles, allowed] = [one.roles ?? [], other.roles ?? []];
  const isNarrower =
    roles.length > 0 &&
    allIn(roles, one.hasEscalated ? reachOf(other) : allowed) &&
    allIn(reachOf(one), reachOf(other));
  const hasQuorum = (one.approvals ?? 1) >= (other.approvals ?? 1);
  return one.action === other.action && hasQuorum && (allowed.length === 0 || isNarrower);
}

/** Whether whatever meets `one` also meets `other`. All of the gate's comparisons are this one. */
export function isAtLeastAsStrict(one: Decider[], other: Requirement): boolean {
  return other.every((terms) => one.some((decider) => implies(decider, terms)));
}

/** The requirement that these cards meet, once they are approved. */
export function metBy(cards: ApprovalRow[]): Decider[] {
  return cards.map(({ action, rule, roles, approvals, escalation }) => ({
    action,
    rule,
    roles,
    approvals,
    hasEscalated: escalation?.done,
  }));
}

/** Undefined if no role is on both lists. */
function decidersOfBoth(first: Terms, second: Terms): Pick<Terms, 'roles' | 'escalate'> | undefined {
  if (!second.roles?.length) return first;
  if (!first.roles?.length) return second;
  const roles = sharedBy(first.roles, second.roles);
  const later = sharedBy(reachOf(first), reachOf(second)).filter((role) => !roles.includes(role));
  const after = Math.max(first.escalate?.after ?? 0, second.escalate?.after ?? 0);
  return roles.length > 0 ? { roles, escalate: later.length > 0 ? { after, roles: later } : undefined } : undefined;
}

/** One card under the first one's name that stands for both, if there can be one. */
function merged(first: Terms, second: Terms): Terms | undefined {
  const deciders = first.action === second.action ? decidersOfBoth(first, second) : undefined;
  if (!deciders) return undefined;
  const approvals = Math.max(first.approvals ?? 1, second.approvals ?? 1);
  const { roles, escalate } = deciders;
  return { ...first, roles, escalate, approvals, expiresIn: first.expiresIn ?? second.expiresIn };
}

function including(required: Requirement, terms: Terms): Requirement {
  for (const [index, one] of required.entries()) {
    const both = merged(one, terms);
    if (both) return required.with(index, both);
  }
  return [...required, terms];
}

/** A requirement that is at least as strict as each of the two, on as few cards as it can be. */
export function allOf(first: Requirement, second: Requirement): Requirement {
  const all = second.reduce(including, first);
  return [...all.filter(({ action }) => action === 'review'), ...all.filter(({ action }) => action === 'confirm')];
}

export const because = (terms: Terms, why: string): Terms => ({
  ...terms,
  why: [why, terms.why].filter(Boolean).join(' '),
});
