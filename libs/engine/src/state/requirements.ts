import type { ApprovalRow, Requirement } from '@app/store';

/** What a call needs before it runs: an approval that meets each of these. Reviews come first. */
export type Requirements = Requirement[];

/** A requirement, or what an approval stands for. The roles of one that has escalated include those that the escalation added. */
type Decider = Requirement & { hasEscalated?: boolean };

const reachOf = ({ roles = [], escalate }: Requirement): string[] => [...roles, ...(escalate?.roles ?? [])];
const allIn = (roles: string[], allowed: string[]): boolean => roles.every((role) => allowed.includes(role));
const sharedBy = (roles: string[], others: string[]): string[] => roles.filter((role) => others.includes(role));

/** An empty list of roles means any reviewer. */
function implies(one: Decider, other: Requirement): boolean {
  const [roles, allowed] = [one.roles ?? [], other.roles ?? []];
  const isNarrower =
    roles.length > 0 &&
    allIn(roles, one.hasEscalated ? reachOf(other) : allowed) &&
    allIn(reachOf(one), reachOf(other));
  const hasQuorum = (one.approvals ?? 1) >= (other.approvals ?? 1);
  return one.action === other.action && hasQuorum && (allowed.length === 0 || isNarrower);
}

/** Whether whatever meets `one` also meets `other`. All of the gate's comparisons are this one. */
export function isAtLeastAsStrict(one: Decider[], other: Requirements): boolean {
  return other.every((requirement) => one.some((decider) => implies(decider, requirement)));
}

/** The requirement that these approvals meet, once they are approved. */
export function metBy(approved: ApprovalRow[]): Decider[] {
  return approved.map(({ action, rule, roles, approvals, escalation }) => ({
    action,
    rule,
    roles,
    approvals,
    hasEscalated: escalation?.done,
  }));
}

/** Undefined if no role is on both lists. */
function decidersOfBoth(first: Requirement, second: Requirement): Pick<Requirement, 'roles' | 'escalate'> | undefined {
  if (!second.roles?.length) return first;
  if (!first.roles?.length) return second;
  const roles = sharedBy(first.roles, second.roles);
  const later = sharedBy(reachOf(first), reachOf(second)).filter((role) => !roles.includes(role));
  const after = Math.max(first.escalate?.after ?? 0, second.escalate?.after ?? 0);
  return roles.length > 0 ? { roles, escalate: later.length > 0 ? { after, roles: later } : undefined } : undefined;
}

/** One approval under the first one's name that stands for both, if there can be one. */
function merged(first: Requirement, second: Requirement): Requirement | undefined {
  const deciders = first.action === second.action ? decidersOfBoth(first, second) : undefined;
  if (!deciders) return undefined;
  const approvals = Math.max(first.approvals ?? 1, second.approvals ?? 1);
  const { roles, escalate } = deciders;
  return {
    ...first,
    guidance: first.guidance ?? second.guidance,
    roles,
    escalate,
    approvals,
    expiresIn: first.expiresIn ?? second.expiresIn,
  };
}

function including(required: Requirements, requirement: Requirement): Requirements {
  for (const [index, one] of required.entries()) {
    const both = merged(one, requirement);
    if (both) return required.with(index, both);
  }
  return [...required, requirement];
}

/** A requirement that is at least as strict as each of the two, on as few approvals as it can be. */
export function allOf(first: Requirements, second: Requirements): Requirements {
  const all = second.reduce(including, first);
  return [...all.filter(({ action }) => action === 'review'), ...all.filter(({ action }) => action === 'confirm')];
}

export const because = (requirement: Requirement, why: string): Requirement => ({
  ...requirement,
  why: [why, requirement.why].filter(Boolean).join(' '),
});
