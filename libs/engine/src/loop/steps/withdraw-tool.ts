import { type Agent, type ModelRequest, tool } from '@openai/agents';
import { z } from 'zod';
import type { CallRow, Draft } from '@app/store';
import { type Parsed, parseToolArguments } from '../../agents/arguments.js';
import { WITHDRAW_TOOL } from '../../agents/callable.js';
import { wireIdOf } from '../../models/input/call-ids.js';
import { type AnyFunctionTool, serializeTool } from '../../sdk/internals.js';
import { settleCall, skipCall } from '../../state/calls.js';
import { approvalOf } from '../../state/select.js';
import { notices } from '../../state/notices.js';
import { withdrawApproval } from '../../state/withdraw.js';

// Only its name and schema are used: a withdrawal is a change of rows, made in the commit that stores the reply.
const definition: AnyFunctionTool = tool({
  name: WITHDRAW_TOOL,
  description:
    'Withdraw a call that is waiting for approval, when the customer no longer wants it or wants it changed. It has no other use.',
  parameters: z.object({
    call: z.string().describe('The id of the waiting call. An empty one lists those that wait.'),
  }),
  execute: () => Promise.reject(new Error(`${WITHDRAW_TOOL} is never invoked.`)),
});

const offered = [serializeTool(definition)];

/**
 * An agent has it from its first request on, whether or not anything waits, since tools that change void a prompt cache
 * and signed thinking. One with no other tool never has it: its model may take no tools at all.
 */
export function withdrawToolFor(agent: Agent, builtIns: unknown[]): ModelRequest['tools'] {
  return [agent.tools, agent.handoffs, agent.mcpServers, builtIns].some(({ length }) => length > 0) ? offered : [];
}

function notWithdrawn(waiting: CallRow[]): string {
  const listed = waiting.map(({ wireId, tool: name }) => `${wireId} (${name})`).join(', ');
  return `Not withdrawn: no call with that id is waiting. It may have been decided. Waiting now: ${listed || 'none'}.`;
}

export function parseWithdrawal(written: string): Parsed {
  return parseToolArguments(definition, written);
}

export function applyWithdrawal(draft: Draft, call: CallRow): void {
  const waiting = draft.calls.filter(
    ({ status, attempts }) => ['pending', 'waiting'].includes(status) && attempts === 0,
  );
  const target = waiting.find(({ wireId }) => wireIdOf(wireId) === wireIdOf(String(call.arguments?.call)));
  const approval = target && approvalOf(draft, target);
  if (!target || !approval) return skipCall(draft, call, 'invalid', notWithdrawn(waiting));
  withdrawApproval(draft, approval, notices.withdrawnByAgent);
  // It is no news to the agent, so it must not cut short a wait for the call that replaces it.
  target.wakes = false;
  settleCall(draft, call, 'ok', { text: 'Withdrawn. That call will not run.' });
}
