import { messageOf } from '@app/config';
import type { CallRow, Draft } from '@app/store';
import type { Arguments } from '../../agents/arguments.js';
import type { Callable } from '../../agents/callable.js';
import { traced } from '../../base/stray-errors.js';
import { builtInOf } from '../../runtime/capability.js';
import type { ResolvedCall } from '../../runtime/resolved-call.js';
import { callItem } from '../../sdk/items.js';
import { markStarted, skipCall, voidCall } from '../../state/calls.js';
import { moveCall } from '../../state/moves.js';
import { failRun, startChildRun } from '../../state/runs.js';
import { callById, openRuns } from '../../state/select.js';
import { notices } from '../../state/notices.js';
import type { JobLease } from '../job-lease.js';
import { handOff } from './hand-off.js';
import { runTool } from './run-tool.js';

/** The first half of starting a call, which is stored. */
export function begin(draft: Draft, call: CallRow, callable: Callable, { capabilities, runtime }: JobLease): void {
  if (callable.kind === 'handoff') return markStarted(draft, call, 'running', 'idempotent');
  if (!callable.inner) {
    const { expiresIn } = runtime.effects.deferralOf(callable) ?? {};
    // Stored with the mark, since the result may come before `execute` has returned.
    call.deferral = expiresIn
      ? { expiresAt: new Date(Date.parse(draft.now) + expiresIn).toISOString(), taken: call.deferral?.taken }
      : null;
    return markStarted(draft, call, 'running', callable.settings.effect ?? 'write');
  }
  const objection = builtInOf(capabilities, callable)?.inner?.objection(draft, call);
  if (objection) return skipCall(draft, call, 'invalid', notices.blocked(objection));
  markStarted(draft, call, 'delegated', null);
  startChildRun(draft, call, callable.inner.name);
}

/** For a call that is marked as started, and whose tool is known not to have been entered. That was no attempt. */
function undoStart(draft: Draft, { id }: CallRow, problem: string): void {
  const child = openRuns(draft).find(({ thread }) => thread === id);
  if (child) return failRun(draft, child, { code: 'internal', message: problem });
  const call = callById(draft, id);
  if (call?.status !== 'running') return;
  call.attempts -= 1;
  moveCall(call, 'ready');
  draft.emit('tool.finished', {
    callId: id,
    tool: call.tool,
    outcome: 'cancelled',
    output: notices.cancelled,
    problem,
  });
  if (call.isCalledOff) voidCall(draft, call, 'cancelled', notices.cancelled);
}

/** The second half. It does nothing unless the commit did mark the call started. */
export async function carryOut(lease: JobLease, resolved: ResolvedCall, args: Arguments): Promise<void> {
  const { callable, runConfig } = resolved;
  const call = callById(lease.state, resolved.call.id);
  if (call?.status !== 'running' && call?.status !== 'delegated') return;
  if (callable.kind === 'handoff') return handOff(lease, { ...resolved, callable, call }, args);
  const toolCall = callItem(call.id, callable.name, args.text);
  try {
    traced('agent_tool_start', () =>
      callable.agent.emit('agent_tool_start', runConfig.runContext, callable.tool, { toolCall }),
    );
  } catch (error) {
    await lease.commit((draft) => undoStart(draft, call, `An agent_tool_start hook threw: ${messageOf(error)}`));
    throw error;
  }
  if (call.status === 'running') await runTool(lease, { ...resolved, callable, call }, args);
}
