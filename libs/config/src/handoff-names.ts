import { createHash } from 'node:crypto';
import { getHandoff, type Handoff } from '@openai/agents';

/** Providers take tool names of up to 64 characters. */
const STEM_LENGTH = 55;

/**
 * The SDK's name for a handoff to this one's agent, in which all but ASCII letters and digits are `_`, and the name
 * that tells it from others with that name. Both depend on the agent's name alone.
 */
export function defaultNamesOf({ agent }: Handoff): [plain: string, distinct: string] {
  const plain = getHandoff(agent).toolName;
  const hash = createHash('sha256').update(agent.name).digest('hex').slice(0, 8);
  return [plain, `${plain.slice(0, STEM_LENGTH)}_${hash}`];
}

/** Renames a handoff whose default name also leads to another agent. A name that the builder chose stays. */
export function withOwnName(handoff: Handoff, siblings: Handoff[]): Handoff {
  const isShared = siblings.some(({ toolName, agent }) => toolName === handoff.toolName && agent !== handoff.agent);
  if (!isShared) return handoff;
  const [plain, distinct] = defaultNamesOf(handoff);
  return handoff.toolName === plain ? handoff.clone({ toolName: distinct }) : handoff;
}
