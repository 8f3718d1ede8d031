import type { OutputGuardrail } from '@openai/agents';
import type { CallRow } from '@app/store';
import type { CallableTool } from '../agents/callable.js';
import type { RunConfig } from '../models/run-config.js';
import { captureInnerRun } from '../sdk/agent-tool.js';
import type { ToolInput } from '../sdk/invoke-tool.js';
import { callItem } from '../sdk/items.js';

export function agentToolInput(call: CallRow, { model, modelProvider, modelSettings }: RunConfig): ToolInput {
  const toolCall = callItem(call.id, call.tool, call.argumentsText);
  return { toolCall, parentRunConfig: { model, modelProvider, modelSettings } };
}

export async function childRunConfig(call: CallRow, { tool }: CallableTool, outer: RunConfig): Promise<RunConfig> {
  const { runner, input, options } = await captureInnerRun(tool, outer.runContext, agentToolInput(call, outer));
  const { model, modelProvider, modelSettings, callModelInputFilter, handoffInputFilter, inputGuardrails } =
    runner.config;
  return {
    runContext: options.context ?? outer.runContext,
    input,
    maxTurns: options.maxTurns,
    model,
    modelProvider,
    modelSettings,
    callModelInputFilter: options.callModelInputFilter ?? callModelInputFilter,
    handoffInputFilter,
    inputGuardrails,
    outputGuardrails: runner.config.outputGuardrails as OutputGuardrail[] | undefined,
  };
}
