import type { Citation } from '@app/protocol';
import type { Screening } from '../../gate/guardrails/screening.js';
import { outputGuardrailsAt, screenAnswer } from '../../gate/guardrails/stages.js';
import { citationsIn } from '../../models/citations.js';
import type { AgentContext } from '../../runtime/callback-context.js';
import { hasTypedOutput, type Item } from '../../sdk/items.js';

/**
 * What a reply cites, if its text has passed. The customer reads titles and addresses too, so the output guardrails get
 * the answer once more with those under it. Unless that passes as it is, the answer goes without them.
 */
export async function sourcesFor(
  agentContext: AgentContext,
  screening: Screening | undefined,
  items: Item[],
): Promise<Citation[] | undefined> {
  const sources = citationsIn(items);
  if (screening?.action !== 'pass' || sources.length === 0) return undefined;
  if (outputGuardrailsAt(agentContext, true).length === 0) return sources;
  // The SDK's guardrails would see only the typed output.
  if (hasTypedOutput(agentContext.agent)) return undefined;
  const text = [screening.text, '', ...sources.map(({ title = '', url }) => `${title} ${url}`.trim())].join('\n');
  const again = await screenAnswer(agentContext, true, { text, items });
  return again.action === 'pass' && again.text === text ? sources : undefined;
}
