import { Agent, tool, webSearchTool } from '@openai/agents';
import { defineConfig } from 'countersign';
import { z } from 'zod';

/** How this release differs from the one that is deployed. */
export interface Changes {
  agent?: string;
  tool?: string;
  needsReason?: boolean;
  mapsOldNames?: boolean;
  hasGaps?: boolean;
  swapsPolicy?: boolean;
}

const changes: Changes = JSON.parse(process.env.CHANGES ?? '{}');
const { agent: agentName = 'Billing', tool: toolName = 'refund' } = changes;

const act = (name: string, shape: z.ZodRawShape = {}) =>
  tool({ name, description: name, parameters: z.object(shape), execute: () => 'Done.' });

const billing = new Agent({
  name: agentName,
  tools: [
    act('lookup'),
    act(toolName, { amount: z.number(), ...(changes.needsReason && { reason: z.string() }) }),
    ...(changes.hasGaps ? [act('wipe'), webSearchTool()] : []),
  ],
});

export default defineConfig({
  agent: new Agent({ name: 'Triage', handoffs: [billing] }),
  tools: { lookup: { effect: 'read' } },
  policy: changes.swapsPolicy
    ? [
        { name: 'lookups', tool: 'lookup', action: 'review' },
        { name: 'large', tool: toolName, when: 'args.amount > 100', action: 'review' },
      ]
    : [{ name: 'refunds', tool: toolName, action: 'review' }],
  renamed: changes.mapsOldNames ? { agents: { Billing: agentName }, tools: { refund: toolName } } : {},
});
