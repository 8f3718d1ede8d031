import type { BuiltInHandlers, Served } from '../../gate/built-in.js';
import type { Arguments } from '../../graph/arguments.js';
import { type BuiltInName, parseBuiltIn } from '../../graph/built-ins.js';
import { memoryHandlers } from '../../memory/memory-tools.js';
import { planHandlers } from '../../plans/plan-tools.js';
import { type Invocation, invokeTool } from '../../sdk/invoke-tool.js';
import { callItem } from '../../sdk/items.js';
import type { ToolSubject } from './tool-ending.js';

/** `run_step` is an agent used as a tool, and ends in `returnToParent`. */
type Handled = Exclude<BuiltInName, 'run_step'>;

const HANDLERS: BuiltInHandlers<Handled> = { ...memoryHandlers, ...planHandlers };

function serve<Name extends Handled>(name: Name, subject: ToolSubject, args: Arguments): Promise<Served> {
  return HANDLERS[name](subject, parseBuiltIn(name, args.json));
}

/** The one place where a tool's code is entered. */
export async function invokeCall(
  subject: ToolSubject,
  args: Arguments,
  signal: AbortSignal,
): Promise<Invocation & Pick<Served, 'change'>> {
  const { callable, scope, call } = subject;
  const { tool, builtIn } = callable;
  if (builtIn && builtIn !== 'run_step') return { threw: false, ...(await serve(builtIn, subject, args)) };
  const input = { toolCall: callItem(call.id, tool.name, args.text), prepared: args.prepared, signal };
  return invokeTool(tool, scope.runContext, input);
}
