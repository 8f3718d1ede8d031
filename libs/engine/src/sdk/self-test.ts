import { Agent, RunContext, tool } from '@openai/agents';
import { z } from 'zod';
import { ConfigError } from '@app/config';
import { captureInnerRun } from './agent-tool.js';
import { agentBehind, type AnyFunctionTool, prepareFunctionToolInput, SDK_ADVICE } from './internals.js';
import { invokeTool, SDK_APOLOGY } from './invoke-tool.js';
import { callItem } from './items.js';

/** Refuses to start if the SDK no longer behaves as the gate assumes. */
export async function selfTest(): Promise<void> {
  const probe: AnyFunctionTool = tool({
    name: 'probe',
    description: '',
    parameters: z.object({ fail: z.boolean() }),
    execute: ({ fail }) => (fail ? Promise.reject(new Error('Expected.')) : 'fine'),
  });
  const inner = new Agent({ name: 'Inner' });
  const agentTool: AnyFunctionTool = inner.asTool({});
  const context = new RunContext();
  const input = (text: string) => ({ toolCall: callItem('probe', 'probe', text) });

  const failed = await invokeTool(probe, context, input('{"fail":true}'));
  const abilities = {
    'tell that a tool threw': failed.threw && failed.output === SDK_APOLOGY,
    'tell that a tool returned': !(await invokeTool(probe, context, input('{"fail":false}'))).threw,
    'parse as a tool does': prepareFunctionToolInput(probe, '{"fail":1}')?.result.success === false,
    'find the agent behind a tool': agentBehind(agentTool) === inner,
    'stop a nested run': (await captureInnerRun(agentTool, context, input('{"input":"hi"}'))).input === 'hi',
  };
  const broken = Object.entries(abilities).find(([, works]) => !works);
  if (broken) {
    throw new ConfigError(`With this @openai/agents we cannot ${broken[0]}. ${SDK_ADVICE}`);
  }
}
