import type { FunctionTool, protocol, RunContext, TracingProcessor } from '@openai/agents';
import { invokeFunctionTool, NoopSpan, NoopTrace, withTraceContext } from '@openai/agents';
import { type PreparedInput, setFunctionToolPreparedInput } from './internals.js';

export type Invocation = { threw: false; output: unknown } | { threw: true; output?: unknown; error?: unknown };

export interface ToolInput {
  toolCall: protocol.FunctionCallItem;
  /** Makes the tool use the very value that the gate saw, without parsing again. */
  prepared?: PreparedInput;
  signal?: AbortSignal;
  parentRunConfig?: object;
}

/** A second sign, for a tool that has made a span of its own current. */
export const SDK_APOLOGY = 'An error occurred while running the tool. Please try again.';

const ignore = (): Promise<void> => Promise.resolve();
const NO_PROCESSOR: TracingProcessor = {
  onTraceStart: ignore,
  onTraceEnd: ignore,
  onSpanStart: ignore,
  onSpanEnd: ignore,
  shutdown: ignore,
  forceFlush: ignore,
};

/**
 * Runs a tool and says whether it threw. `tool()` turns a throw into an ordinary result that tells the model to try
 * again; the only sign that it leaves is an error on the current span. The tool's `timeoutMs` is left to the caller.
 */
export async function invokeTool(tool: FunctionTool, runContext: RunContext, input: ToolInput): Promise<Invocation> {
  const { prepared, ...details } = input;
  if (prepared) setFunctionToolPreparedInput(details, prepared);
  let threw = false;
  const span = new NoopSpan({ type: 'function', name: tool.name, input: '', output: '' }, NO_PROCESSOR);
  span.setError = () => void (threw = true);
  try {
    const output: unknown = await withTraceContext({ trace: new NoopTrace(), span }, () =>
      invokeFunctionTool({
        tool: { ...tool, timeoutMs: undefined },
        runContext,
        input: details.toolCall.arguments,
        details,
      }),
    );
    return { threw: threw || output === SDK_APOLOGY, output };
  } catch (error) {
    return { threw: true, error };
  }
}
