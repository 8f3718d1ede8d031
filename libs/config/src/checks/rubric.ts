import type { Model } from '@openai/agents';
import type { GoalCheck } from '../guardrail.js';
import { createJudge } from '../judge.js';

const RECENT_CALLS = 50;

/** A goal check in plain words. A judge model reads the request, the answer and the ledger. */
export function rubric(criteria: string, options: { name?: string; model?: string | Model } = {}): GoalCheck {
  const judge = createJudge(
    'Rubric',
    `An assistant gave "answer" to "request". "calls" is the true record of what it did. The answer passes only if: ${criteria}`,
    options.model,
  );
  return {
    name: options.name ?? 'rubric',
    async check({ request, answer, calls }) {
      const { pass, reason } = await judge({ request, answer, calls: calls.slice(-RECENT_CALLS) });
      return pass || reason;
    },
  };
}
