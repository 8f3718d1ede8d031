import type { FunctionTool, ToolExecuteArgument, ToolInputParameters } from '@openai/agents';
import type { JsonObject, Preview } from '@app/protocol';
import type { CallCheckInput } from './checks/call-check.js';
import type { ToolSettings } from './config.js';
import type { Awaitable } from './guardrail.js';

/** A callback gets the arguments as they are stored and shown, where a `Date` is text. */
type AsJson<Value> = Value extends { toJSON(): infer Json }
  ? Json
  : Value extends object
    ? { [Key in keyof Value]: AsJson<Value[Key]> }
    : Value;

/** A plain JSON Schema gives no type. */
type ArgumentsOf<Parameters extends ToolInputParameters> =
  ToolExecuteArgument<Parameters> extends object ? AsJson<ToolExecuteArgument<Parameters>> : JsonObject;

/** Properties and not methods, so that an annotation which does not fit the tool does not compile. */
interface TypedSettings<Args, Context> extends Omit<ToolSettings<Context>, 'preview' | 'verify' | 'checks'> {
  preview?: (args: Args, context: Context) => Awaitable<Preview>;
  verify?: (args: Args, output: unknown, context: Context) => Awaitable<boolean | string>;
  checks?: { name: string; check: (input: CallCheckInput<Context, Args>) => Awaitable<boolean | string> }[];
}

/**
 * A tool's entry for `tools`, whose callbacks get the types of its arguments and its context. Spread it in:
 * `tools: { ...settingsFor(refund, { effect: 'write' }) }`. With `agent`, it is only for that agent's tool of this name.
 */
export function settingsFor<Context, Parameters extends ToolInputParameters, Result>(
  tool: FunctionTool<Context, Parameters, Result>,
  settings: NoInfer<TypedSettings<ArgumentsOf<Parameters>, Context>>,
  agent?: { name: string },
): Record<string, ToolSettings<Context>> {
  // The gate calls these only with arguments that have passed the tool's own schema.
  return { [agent ? `${agent.name}.${tool.name}` : tool.name]: settings as ToolSettings<Context> };
}
