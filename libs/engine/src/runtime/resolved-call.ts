import type { CallRow } from '@app/store';
import type { Callable, CallableTool } from '../agents/callable.js';
import type { EnabledTools } from '../agents/graph.js';
import type { RunConfig } from '../models/run-config.js';
import type { CallbackContext } from './callback-context.js';

/** A stored call, with what it refers to in today's config. */
export interface ResolvedCall {
  callbacks: CallbackContext;
  runConfig: RunConfig;
  callable: Callable;
  call: CallRow;
}

export type ResolvedToolCall = ResolvedCall & { callable: CallableTool };

/** Undefined when the call's agent, tool or handoff is gone or disabled. Without `known`, asks for a fresh one. */
export async function resolveCall(
  callbacks: CallbackContext,
  call: CallRow,
  known?: EnabledTools,
): Promise<ResolvedCall | undefined> {
  const { graph } = callbacks.runtime;
  const agent = graph.agent(call.agent);
  if (!agent) return undefined;
  const runConfig = await callbacks.runConfigOf(call.thread);
  const enabled =
    known ?? (await callbacks.bounded('Listing the tools', () => graph.enabled(agent, runConfig.runContext)));
  const callable = graph.find(call, enabled.callables);
  return callable && { callbacks, runConfig, callable, call };
}
