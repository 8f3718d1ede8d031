import { Agent, tool } from '@openai/agents';
import { z } from 'zod';

const parameters = z.object({ order: z.string() });
const { EMBEDDING_URL: baseUrl, LONG_TERM } = process.env;

export default {
  agent: new Agent({
    name: 'Desk',
    instructions: 'Help the customer.',
    tools: [
      tool({ name: 'lookup', description: 'Reads an order.', parameters, execute: () => 'order line '.repeat(200) }),
      tool({ name: 'refund', description: 'Refunds an order.', parameters, execute: () => 'Refunded.' }),
    ],
  }),
  provider: { model: 'fake' },
  memory: { longTerm: Boolean(LONG_TERM) && { embeddings: baseUrl ? { model: 'local', baseUrl } : undefined } },
  tools: { lookup: { effect: 'read' } },
  policy: [{ name: 'refunds', tool: 'refund', action: 'review' }],
  limits: { messagesPerMinute: 100_000 },
};
