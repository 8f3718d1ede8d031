import type { Action } from '@app/protocol';
import { allOf, type Requirement } from '../../state/requirement.js';

/** What the gate says of a call. Unless it is allowed or denied, the action is that of the first card that it needs. */
export interface Ruling {
  action: Action;
  rule: string | null;
  why?: string;
  required: Requirement;
}

export function requiring(required: Requirement): Ruling {
  const [first] = required;
  return { action: first?.action ?? 'allow', rule: first?.rule ?? null, why: first?.why, required };
}

/** Adds a reviewer to anything short of a denial. It takes nothing away, such as the customer's say. */
export function atLeastReview(ruling: Ruling, doubt: string): Ruling {
  if (ruling.action === 'deny') return ruling;
  const why = [ruling.why, doubt].filter(Boolean).join(' ');
  return requiring(allOf([{ action: 'review', rule: ruling.rule, why }], ruling.required));
}
