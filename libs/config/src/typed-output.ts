import type { Agent } from '@openai/agents';
import { parseMarked, roundingIn } from '@app/protocol';

/** An agent's answer as its `outputType` reads it. Throws if it does not fit, or if a number in it would be rounded. */
export function outputOf(agent: Agent, text: string): unknown {
  const output: unknown = agent.processFinalOutput(text);
  const rounding = agent.outputType === 'text' ? undefined : roundingIn(parseMarked(text), output);
  if (rounding) throw new Error(`${rounding.path.join('.')}: ${rounding.message}`);
  return output;
}
