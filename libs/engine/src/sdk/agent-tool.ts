import type { Agent, FunctionTool, RunContext, RunItem } from '@openai/agents';
import { type Invocation, invokeTool, type ToolInput } from './invoke-tool.js';
import { itemsOfRunItems } from './internals.js';
import { interceptingRuns, type NestedRun } from './nested-runs.js';

/*
 * A tool from `agent.asTool()` builds an input, runs its agent, and turns the result into text. We run the agent
 * ourselves, perhaps over days, so the tool is invoked for each half: to see what run it wants, and to give it the result.
 */

export async function captureInnerRun(tool: FunctionTool, context: RunContext, input: ToolInput): Promise<NestedRun> {
  let captured: NestedRun | undefined;
  const stopAtTheRun = (run: NestedRun): Promise<never> => {
    captured = run;
    return Promise.reject(new Error('The run was captured.'));
  };
  await interceptingRuns(stopAtTheRun, () => invokeTool(tool, context, input));
  if (!captured) throw new Error(`${tool.name} did not start its agent. Check its inputBuilder.`);
  return captured;
}

export interface InnerResult {
  finalOutput: unknown;
  lastAgent: Agent;
  newItems: RunItem[];
}

export function finishAgentTool(
  tool: FunctionTool,
  context: RunContext,
  input: ToolInput,
  result: InnerResult,
): Promise<Invocation> {
  let served = false;
  const serve = async (run: NestedRun): Promise<object> => {
    if (served) throw new Error('A customOutputExtractor cannot start a run.');
    served = true;
    const output = itemsOfRunItems(result.newItems);
    return {
      ...result,
      input: run.input,
      output,
      runContext: run.options.context,
      interruptions: [],
      rawResponses: [],
      // For a tool with `onStream`, which expects a streamed result.
      completed: Promise.resolve(),
      async *[Symbol.asyncIterator]() {},
    };
  };
  return interceptingRuns(serve, () => invokeTool(tool, context, input));
}
