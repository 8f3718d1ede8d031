import type { Action } from '@app/protocol';
import { allOf, type Requirements } from '../../state/requirements.js';

/** What the gate says of a call. Unless it is allowed or denied, the action is that of the first approval that it needs. */
export interface PolicyDecision {
  action: Action;
  rule: string | null;
  why?: string;
  required: Requirements;
}

export function requiring(required: Requirements): PolicyDecision {
  const [first] = required;
  return { action: first?.action ?? 'allow', rule: first?.rule ?? null, why: first?.why, required };
}

/** Adds a reviewer to anything short of a denial. It takes nothing away, such as the customer's say. */
export function atLeastReview(decision: PolicyDecision, doubt: string): PolicyDecision {
  if (decision.action === 'deny') return decision;
  const why = [decision.why, doubt].filter(Boolean).join(' ');
  return requiring(allOf([{ action: 'review', rule: decision.rule, why }], decision.required));
}
