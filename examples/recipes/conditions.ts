// #region function
import type { Rule } from 'countersign';

export const atTheWeekend: Rule = {
  name: 'weekend',
  tool: 'refund',
  when: () => [0, 6].includes(new Date().getUTCDay()),
  action: 'review',
};
// #endregion

export const CONDITIONS = [
  // #region conditions
  // An amount
  "args.amount > 100 && args.currency == 'USD'",
  // One of several values
  "args.currency in ['USD', 'EUR']",
  // Part of a text
  "args.email.endsWith('@example.com') || args.email.contains('+')",
  // A pattern, in any case
  "args.email.lowerAscii().matches('^ana')",
  // Any item of a list
  'args.items.exists(item, item.count > 10)',
  // An argument that may be null
  'args.memo != null && size(args.memo) > 3',
  // A fact from the preview
  'args.amount > facts.total * 0.5',
  // What the checks found
  "findings.exists(one, one.check == 'looked-up')",
  // An earlier call
  "calls.exists(call, call.tool == 'verify_identity' && call.outcome == 'ok')",
  // A claim that may be missing
  "has(user.claims.plan) && user.claims.plan == 'gold'",
  // The persisted context
  '!has(state.verified) || !state.verified',
  // Whether outside text was read
  'session.readUntrusted',
  // #endregion
];
