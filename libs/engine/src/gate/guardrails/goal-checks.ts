import { type GoalCheck, type GoalCheckInput, type LedgerEntry, messageOf } from '@app/config';
import { allPages } from '@app/protocol';
import type { CallbackContext, AgentContext } from '../../runtime/callback-context.js';
import { executionOf } from '../../state/approvals.js';

export interface Critique {
  check: string;
  critique: string;
}

async function ledgerOf({ runtime, state }: CallbackContext): Promise<LedgerEntry[]> {
  const entries: LedgerEntry[] = [];
  for await (const call of allPages((cursor) =>
    runtime.store.calls.list({ sessionId: state.session.id, cursor, limit: 500 }),
  )) {
    // `answered` is a reviewer's word for what the tool would have said.
    const succeeded = executionOf(call).status === 'succeeded' || call.outcome === 'answered';
    if (call.kind === 'tool')
      entries.push({ tool: call.tool, arguments: call.arguments, outcome: call.outcome, succeeded });
  }
  return entries;
}

/** What some checks hold against a piece of work. A check that throws fails it, unless the work may wait out an outage. */
export async function runChecks(
  { callbacks, runConfig, agent }: AgentContext,
  checks: GoalCheck[],
  work: Pick<GoalCheckInput, 'answer' | 'output' | 'request'>,
  mayWait = false,
): Promise<Critique[]> {
  if (checks.length === 0) return [];
  const input = { ...work, calls: await ledgerOf(callbacks), agent: agent.name, context: runConfig.runContext.context };
  const verdicts = await Promise.all(
    checks.map(async (check) => {
      const verdict = await callbacks
        .bounded('The check', () => check.check(input))
        .catch((error: unknown) => {
          if (mayWait) callbacks.rethrowOutage(error);
          return `The check could not be made: ${messageOf(error)}`;
        });
      if (verdict === true) return [];
      return [
        {
          check: check.name,
          critique: typeof verdict === 'string' ? verdict : `The answer failed the check "${check.name}".`,
        },
      ];
    }),
  );
  return verdicts.flat();
}

/** What the agent's checks hold against a final answer. */
export async function critiquesOf(agentContext: AgentContext, answer: string, output: unknown): Promise<Critique[]> {
  const { callbacks, runConfig, agent } = agentContext;
  const checks = callbacks.runtime.settings.agents.get(agent.name)?.checks ?? [];
  if (checks.length === 0) return [];
  const [message] = await callbacks.runtime.store.events.latest(callbacks.state.session.id, ['message.user'], 1);
  const request = typeof runConfig.input === 'string' ? runConfig.input : (message?.data.text ?? '');
  return runChecks(agentContext, checks, { answer, output, request }, true);
}
