import type { GoalCheck } from '../guardrail.js';

/**
 * Fails an answer that claims an action which the ledger does not show. `claims` gives, for each tool, the words that
 * claim it, such as `{ refund: /\b(refunded|refund has been)\b/i }`. The tool's latest real attempt must have succeeded,
 * so an earlier refund does not vouch for one that was just rejected.
 */
export function claimsMatchLedger(claims: Record<string, RegExp>): GoalCheck {
  return {
    name: 'claims-match-ledger',
    check({ answer, calls }) {
      const critiques = Object.entries(claims).flatMap(([tool, words]) => {
        const latest = calls.findLast((call) => call.tool === tool && call.outcome !== 'duplicate');
        if (answer.search(words) < 0 || latest?.succeeded) return [];
        const record = latest ? `its latest call is ${latest.outcome ?? 'still open'}` : 'it was never called';
        return [`The answer says that ${tool} happened, but ${record}.`];
      });
      return critiques.length === 0 || `${critiques.join(' ')} Do it, or say truthfully where it stands.`;
    },
  };
}
