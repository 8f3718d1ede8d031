import type { Callable, CompiledConfig } from '@app/engine';
import { type Action, allPages, type Call, type Finding, type PolicyInput } from '@app/protocol';
import { howOftenApproved } from '../monitoring/graph-view.js';
import { PAGE_SIZE, type Records } from './records.js';
import { checkAgain, type Fate } from './replay-checks.js';

export interface PolicyChange {
  callId: string;
  sessionId: string;
  tool: string;
  arguments: unknown;
  before: { action: Action; rule: string | null };
  after: { action: Action; rule: string | null };
  /** A person once said no to this very call. */
  wasRejected: boolean;
}

export interface CheckedCall {
  callId: string;
  tool: string;
  arguments: unknown;
  fate: Fate;
  findings: Finding[];
}

export interface PolicyReplay {
  replayed: number;
  /** Calls whose tool or agent the config no longer has. */
  skipped: number;
  changes: PolicyChange[];
  /** Each call whose tool has checks. */
  checked: CheckedCall[];
}

/** A predicate needs the session's context, which is not stored, so its answer of the time stands. */
async function needsApproval(callable: Callable, stored: boolean): Promise<boolean> {
  if (callable.kind === 'handoff') return false;
  const often = await howOftenApproved(callable);
  return often === 'sometimes' ? stored : often === 'always';
}

async function changeOf(
  { policy }: CompiledConfig,
  callable: Callable,
  call: Call,
  gated: NonNullable<Call['gated']>,
  seen: Pick<PolicyInput, 'findings' | 'calls'>,
): Promise<PolicyChange | undefined> {
  const input = { ...gated.input, ...seen, agent: callable.agent.name };
  const { action, rule } = await policy.judge(callable, input, {
    needsApproval: await needsApproval(callable, gated.needsApproval),
    lacksFacts: false,
  });
  if (action === gated.ruled.action) return undefined;
  const { id: callId, sessionId, tool } = call;
  return {
    callId,
    sessionId,
    tool,
    arguments: input.args,
    before: gated.ruled,
    after: { action, rule },
    wasRejected: call.outcome === 'rejected',
  };
}

/** Judges every stored call again, on what the gate saw at the time. Checks run, but no tool, preview or guardrail. */
export async function replayPolicy(compiled: CompiledConfig, records: Records): Promise<PolicyReplay> {
  compiled.graph.mcp.requireListings();
  const replay: PolicyReplay = { replayed: 0, skipped: 0, changes: [], checked: [] };
  for await (const call of allPages((cursor) => records.calls({ cursor, limit: PAGE_SIZE }))) {
    if (!call.gated) continue;
    const callable = compiled.graph.find(call);
    replay[callable ? 'replayed' : 'skipped'] += 1;
    if (!callable) continue;
    const { fate, ...seen } = await checkAgain(compiled, records, callable, call, call.gated.input);
    if (callable.kind === 'tool' && callable.settings.checks?.length)
      replay.checked.push({
        callId: call.id,
        tool: call.tool,
        arguments: call.gated.input.args,
        fate,
        findings: seen.findings,
      });
    const change = await changeOf(compiled, callable, call, call.gated, seen);
    if (change) replay.changes.push(change);
  }
  return replay;
}
