import type { GuardrailFunctionOutput, protocol, ToolGuardrailFunctionOutput } from '@openai/agents';
import type { Guardrail } from '@app/config';
import type { Seam } from '@app/protocol';
import type { CallableTool } from '../../agents/callable.js';
import type { Scope } from '../../models/run-config.js';
import type { Host, Place } from '../../runtime/callback-context.js';
import { hasTypedOutput, type Item } from '../../sdk/items.js';
import { type Guard, screen, type Screening } from './screening.js';

/* At each seam the config's guardrails run first, and then the SDK's own from the agent or the tool. */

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
  { host, scope, agent, tool }: Place & { tool?: string },
  seam: Seam,
  guardrails: (Guardrail | Sdk)[],
  original: string,
  runSdk: (guardrail: Sdk, text: string) => Promise<Verdict>,
): Promise<Screening> {
  const about = { seam, agent: agent.name, tool, user: host.state.session.user, context: scope.runContext.context };
  const guards = guardrails.map((guardrail): Guard => ({
    name: guardrail.name,
    check: async (text) => ('check' in guardrail ? guardrail.check({ ...about, text }) : runSdk(guardrail, text)),
  }));
  return screen(host, seam, guards, original);
}

/** A customer's message meets the entry agent's guardrails, whichever agent is active. */
export function screenMessage(host: Host, scope: Scope, text: string): Promise<Screening> {
  const { graph, settings } = host.runtime;
  const agent = graph.entry;
  return screenAt(
    { host, scope, agent },
    'input',
    [...settings.guardrails.input, ...agent.inputGuardrails],
    text,
    async (guardrail, input) => fromTripwire(await guardrail.execute({ agent, input, context: scope.runContext })),
  );
}

export function screenChildInput(place: Place, input: string | Item[]): Promise<Screening> {
  const { agent, scope } = place;
  return screenAt(place, 'input', [...(scope.inputGuardrails ?? []), ...agent.inputGuardrails], '', async (guardrail) =>
    fromTripwire(await guardrail.execute({ agent, input, context: scope.runContext })),
  );
}

export function outputGuardrailsAt({ host, scope, agent }: Place, forCustomer: boolean) {
  const shared = forCustomer ? host.runtime.settings.guardrails.output : (scope.outputGuardrails ?? []);
  return [...shared, ...agent.outputGuardrails];
}

/** `typed` is what the SDK's guardrails see of an agent with an `outputType`. */
export function screenAnswer(
  place: Place,
  forCustomer: boolean,
  answer: { text: string; typed?: unknown; items: Item[] },
): Promise<Screening> {
  const { agent, scope } = place;
  return screenAt(place, 'output', outputGuardrailsAt(place, forCustomer), answer.text, async (guardrail, text) => {
    const agentOutput = (hasTypedOutput(agent) ? answer.typed : text) as string;
    return fromTripwire(
      await guardrail.execute({ agent, agentOutput, context: scope.runContext, details: { output: answer.items } }),
    );
  });
}

export function screenArguments(
  host: Host,
  scope: Scope,
  { agent, tool }: CallableTool,
  toolCall: protocol.FunctionCallItem,
): Promise<Screening> {
  const guardrails = [...host.runtime.settings.guardrails.toolInput, ...(tool.inputGuardrails ?? [])];
  return screenAt(
    { host, scope, agent, tool: tool.name },
    'toolInput',
    guardrails,
    toolCall.arguments,
    async (guardrail, text) =>
      fromBehaviour(
        await guardrail.run({ agent, context: scope.runContext, toolCall: { ...toolCall, arguments: text } }),
      ),
  );
}

export function screenToolOutput(
  host: Host,
  scope: Scope,
  { agent, tool }: CallableTool,
  toolCall: protocol.FunctionCallItem,
  result: { text: string; value: unknown },
): Promise<Screening> {
  const guardrails = [...host.runtime.settings.guardrails.toolOutput, ...(tool.outputGuardrails ?? [])];
  return screenAt(
    { host, scope, agent, tool: tool.name },
    'toolOutput',
    guardrails,
    result.text,
    async (guardrail, text) => {
      const output = text === result.text ? result.value : text;
      return fromBehaviour(await guardrail.run({ agent, context: scope.runContext, toolCall, output }));
    },
  );
}
