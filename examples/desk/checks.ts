import type { CallCheck } from 'countersign';

const REASONS = /\b(broke|damage|fault|defect|wrong|late|lost|missing|never|not work|because)/i;

/** It goes by a few English words, so it only points a reviewer at the conversation. */
export const givesReason: CallCheck = {
  name: 'reason-given',
  check: ({ messages }) =>
    messages.some(({ role, text }) => role === 'user' && REASONS.test(text)) ||
    'The customer seems to have given no reason for the refund.',
};
