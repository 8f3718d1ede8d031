import { isPure } from '@app/config';
import { isObject } from '@app/protocol';
import type { BuiltInHandlers, Served } from '../../gate/built-in.js';
import type { Arguments } from '../../graph/arguments.js';
import { type BuiltInName, parseBuiltIn } from '../../graph/built-ins.js';
import { delivering } from '../../mcp/send.js';
import { memoryHandlers } from '../../memory/memory-tools.js';
import { planHandlers } from '../../plans/plan-tools.js';
import type { KnownResult } from '../../rehearsal/rehearsal.js';
import { type Invocation, invokeTool } from '../../sdk/invoke-tool.js';
import { callItem } from '../../sdk/items.js';
import type { Attempt, ToolSubject } from './tool-ending.js';

/** `run_step` is an agent used as a tool, and ends in `returnToParent`. */
type Handled = Exclude<BuiltInName, 'run_step'>;

const HANDLERS: BuiltInHandlers<Handled> = { ...memoryHandlers, ...planHandlers };

function serve<Name extends Handled>(name: Name, subject: ToolSubject, args: Arguments): Promise<Served> {
  return HANDLERS[name](subject, parseBuiltIn(name, args.json));
}

function replayed({ scope }: ToolSubject, { outcome, output = '', state }: KnownResult): Attempt {
  if (state && isObject(scope.runContext.context)) Object.assign(scope.runContext.context, structuredClone(state));
  return { threw: false, output: structuredClone(output), outcome: outcome === 'ok' ? undefined : outcome };
}

/** The one place where a tool's code is entered. In a rehearsal, only our own is. */
export async function invokeCall(subject: ToolSubject, args: Arguments, signal: AbortSignal): Promise<Attempt> {
  const { host, callable, scope, call } = subject;
  const { tool, builtIn } = callable;
  const { rehearsal } = host.runtime;
  // A plan is the session's own state, so a rehearsal keeps it for real.
  const known = builtIn && builtIn in planHandlers ? undefined : rehearsal?.resultOf(call);
  if (known) return replayed(subject, known);
  if (builtIn && builtIn !== 'run_step') return { threw: false, ...(await serve(builtIn, subject, args)) };
  if (rehearsal && !isPure(tool)) {
    rehearsal.diverge(call);
    return replayed(subject, { outcome: 'unavailable' });
  }
  const input = { toolCall: callItem(call.id, tool.name, args.text), prepared: args.prepared, signal };
  const invoke = (): Promise<Invocation> => invokeTool(tool, scope.runContext, input);
  return callable.mcp ? delivering(invoke) : invoke();
}
