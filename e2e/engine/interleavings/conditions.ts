import type { Rule } from 'countersign';

/** What the gate's answer depends on, besides a call's arguments. */
export interface Conditions {
  policy: 'usual' | 'lax' | 'strict';
  isHeld: boolean;
  previewFails: boolean;
}

export const NEEDS_CONSENT = 15;

export const ceilingOf = ({ policy }: Conditions): number => (policy === 'strict' ? 2500 : 10_000);
const largeFrom = ({ policy }: Conditions): number => (policy === 'strict' ? 20 : 1000);

export function rulesOf(conditions: Conditions, tool: string): Rule[] {
  const review = { tool, action: 'review', expiresIn: '1d' } as const;
  const gates: Rule[] = [
    { name: 'consent', tool, when: `facts.amount == ${NEEDS_CONSENT}`, action: 'confirm' },
    { ...review, name: 'large', when: `args.amount > ${largeFrom(conditions)}`, roles: ['finance'], approvals: 2 },
    { ...review, name: 'usual', when: 'args.amount > 5' },
  ];
  return [
    { name: 'never', tool, when: `args.amount > ${ceilingOf(conditions)}`, action: 'deny' },
    ...(conditions.policy === 'lax' ? [] : gates),
    { name: 'accounts', handoff: 'Accounts', action: 'review' },
    { name: 'gated', handoff: 'Gated', action: 'review' },
  ];
}

export type Demands = Record<'consents' | 'reviewers' | 'financiers', number>;

/** The rules above, worked out without the gate. */
export function demandsOf(conditions: Conditions, amount: number): Demands {
  const { policy, isHeld, previewFails } = conditions;
  const isGated = policy !== 'lax';
  const isReviewed = isGated && (previewFails || amount !== NEEDS_CONSENT);
  return {
    consents: Number(isGated && (previewFails || amount === NEEDS_CONSENT)),
    reviewers: Number(isHeld || previewFails || (isReviewed && amount > 5)),
    financiers: isReviewed && amount > largeFrom(conditions) ? 2 : 0,
  };
}
