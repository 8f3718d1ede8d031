import { Agent, handoff } from '@openai/agents';
import { defineConfig, router, workflow } from 'countersign';

const front = workflow({
  name: 'Front',
  steps: {
    pick: router({
      name: 'Picker',
      options: { billing: 'Invoices and payments', shipping: 'Deliveries', other: 'Anything else' },
    }),
    billing: handoff(new Agent({ name: 'Billing', instructions: 'Answer questions about invoices.' })),
    shipping: handoff(new Agent({ name: 'Shipping', instructions: 'Answer questions about deliveries.' })),
  },
  async run(steps, { message }) {
    const { choice } = await steps.pick(message);
    return choice === 'other' ? 'I can help with invoices and deliveries.' : steps[choice]();
  },
});

export default defineConfig({ agent: front });
