import { type ModelRequest, tool } from '@openai/agents';
import { z } from 'zod';
import type { CallRow, Draft, SessionState } from '@app/store';
import { type Parsed, parseToolArguments } from '../graph/arguments.js';
import { type AnyFunctionTool, serializeTool } from '../sdk/internals.js';
import { settleCall, skipCall } from '../state/calls.js';
import { cardOf } from '../state/select.js';
import { told } from '../state/told.js';
import { withdrawCard } from './withdraw.js';

export const WITHDRAW_TOOL = 'withdraw_request';

// Only its name and schema are used: a withdrawal is a change of rows, made in the commit that stores the reply.
const definition: AnyFunctionTool = tool({
  name: WITHDRAW_TOOL,
  description:
    'Withdraw a call that is waiting for approval, when the customer no longer wants it or wants it changed.',
  parameters: z.object({ call: z.string().describe('The id of the waiting call.') }),
  execute: () => Promise.reject(new Error(`${WITHDRAW_TOOL} is never invoked.`)),
});

const waitingCalls = (state: SessionState): CallRow[] => state.calls.filter(({ status }) => status === 'pending');

/** The tool, while there is something to withdraw. */
export function withdrawToolFor(state: SessionState): ModelRequest['tools'] {
  const waiting = waitingCalls(state).map((call) => `${call.wireId} (${call.tool})`);
  if (waiting.length === 0) return [];
  return [
    serializeTool({ ...definition, description: `${definition.description} Waiting now: ${waiting.join(', ')}.` }),
  ];
}

export function parseWithdrawal(written: string): Parsed {
  return parseToolArguments(definition, written);
}

export function applyWithdrawal(draft: Draft, call: CallRow): void {
  const target = waitingCalls(draft).find(({ wireId }) => wireId === call.arguments?.call);
  const card = target && cardOf(draft, target);
  if (!target || !card)
    return skipCall(
      draft,
      call,
      'invalid',
      'Not withdrawn: no call with that id is waiting. It may have been decided.',
    );
  withdrawCard(draft, card, told.withdrawnByAgent);
  // It is no news to the agent, so it must not cut short a wait for the call that replaces it.
  target.wakes = false;
  settleCall(draft, call, 'ok', { text: 'Withdrawn. That call will not run.' });
}
