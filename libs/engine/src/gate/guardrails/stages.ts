import type { GuardrailFunctionOutput, protocol, ToolGuardrailFunctionOutput } from '@openai/agents';
import type { Guardrail } from '@app/config';
import type { Stage } from '@app/protocol';
import type { CallableTool } from '../../agents/callable.js';
import type { RunConfig } from '../../models/run-config.js';
import type { CallbackContext, AgentContext } from '../../runtime/callback-context.js';
import { hasTypedOutput, type Item } from '../../sdk/items.js';
import { type Guard, screen, type Screening } from './screening.js';

/* At each stage the config's guardrails run first, and then the SDK's own from the agent or the tool. */

type Verdict = Awaited<ReturnType<Guard['check']>>;

function fromTripwire({ tripwireTriggered }: GuardrailFunctionOutput): Verdict {
  return tripwireTriggered ? { action: 'block', reason: 'Its tripwire was triggered.' } : { action: 'pass' };
}

function fromBehaviour({ behavior }: ToolGuardrailFunctionOutput): Verdict {
  if (behavior.type === 'allow') return { action: 'pass' };
  if (behavior.type === 'rejectContent') return { action: 'block', reason: behavior.message };
  return { action: 'block', reason: 'A guardrail stopped it.', fatal: true };
}

function screenAt<Sdk extends { name: string }>(
  { callbacks, runConfig, agent, tool, mayWait = true }: AgentContext & { tool?: string; mayWait?: boolean },
  stage: Stage,
  guardrails: (Guardrail | Sdk)[],
  original: string,
  runSdk: (guardrail: Sdk, text: string) => Promise<Verdict>,
): Promise<Screening> {
  const about = {
    seam: stage,
    agent: agent.name,
    tool,
    user: callbacks.state.session.user,
    context: runConfig.runContext.context,
  };
  const guards = guardrails.map((guardrail): Guard => ({
    name: guardrail.name,
    check: async (text) => ('check' in guardrail ? guardrail.check({ ...about, text }) : runSdk(guardrail, text)),
  }));
  return screen(callbacks, stage, guards, original, mayWait);
}

/** A customer's message meets the guardrails of the agent that the session started at, whichever agent is active. */
export function screenMessage(callbacks: CallbackContext, runConfig: RunConfig, text: string): Promise<Screening> {
  const { graph, settings } = callbacks.runtime;
  const agent = graph.entryOf(callbacks.state.session);
  return screenAt(
    { callbacks, runConfig, agent },
    'input',
    [...settings.guardrails.input, ...agent.inputGuardrails],
    text,
    async (guardrail, input) => fromTripwire(await guardrail.execute({ agent, input, context: runConfig.runContext })),
  );
}

export function screenChildInput(agentContext: AgentContext, input: string | Item[]): Promise<Screening> {
  const { agent, runConfig } = agentContext;
  return screenAt(
    agentContext,
    'input',
    [...(runConfig.inputGuardrails ?? []), ...agent.inputGuardrails],
    '',
    async (guardrail) => fromTripwire(await guardrail.execute({ agent, input, context: runConfig.runContext })),
  );
}

export function outputGuardrailsAt({ callbacks, runConfig, agent }: AgentContext, forCustomer: boolean) {
  const shared = forCustomer ? callbacks.runtime.settings.guardrails.output : (runConfig.outputGuardrails ?? []);
  return [...shared, ...agent.outputGuardrails];
}

/** `typed` is what the SDK's guardrails see of an agent with an `outputType`. */
export function screenAnswer(
  agentContext: AgentContext,
  forCustomer: boolean,
  answer: { text: string; typed?: unknown; items: Item[] },
): Promise<Screening> {
  const { agent, runConfig } = agentContext;
  return screenAt(
    agentContext,
    'output',
    outputGuardrailsAt(agentContext, forCustomer),
    answer.text,
    async (guardrail, text) => {
      const agentOutput = (hasTypedOutput(agent) ? answer.typed : text) as string;
      return fromTripwire(
        await guardrail.execute({
          agent,
          agentOutput,
          context: runConfig.runContext,
          details: { output: answer.items },
        }),
      );
    },
  );
}

export function screenArguments(
  callbacks: CallbackContext,
  runConfig: RunConfig,
  { agent, tool }: CallableTool,
  toolCall: protocol.FunctionCallItem,
): Promise<Screening> {
  const guardrails = [...callbacks.runtime.settings.guardrails.toolInput, ...(tool.inputGuardrails ?? [])];
  return screenAt(
    { callbacks, runConfig, agent, tool: tool.name },
    'toolInput',
    guardrails,
    toolCall.arguments,
    async (guardrail, text) =>
      fromBehaviour(
        await guardrail.run({ agent, context: runConfig.runContext, toolCall: { ...toolCall, arguments: text } }),
      ),
  );
}

/** An output that is only in memory cannot wait out an outage. One that `isStored` can. */
export function screenToolOutput(
  callbacks: CallbackContext,
  runConfig: RunConfig,
  { agent, tool }: CallableTool,
  toolCall: protocol.FunctionCallItem,
  result: { text: string; value: unknown; isStored: boolean },
): Promise<Screening> {
  const guardrails = [...callbacks.runtime.settings.guardrails.toolOutput, ...(tool.outputGuardrails ?? [])];
  return screenAt(
    { callbacks, runConfig, agent, tool: tool.name, mayWait: result.isStored },
    'toolOutput',
    guardrails,
    result.text,
    async (guardrail, text) => {
      const output = text === result.text ? result.value : text;
      return fromBehaviour(await guardrail.run({ agent, context: runConfig.runContext, toolCall, output }));
    },
  );
}
