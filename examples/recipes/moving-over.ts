import { Agent, tool } from '@openai/agents';
import { defineConfig, rubric, workflow } from 'countersign';
import { z } from 'zod';

// #region approval
const cancelOrder = tool({
  name: 'cancel_order',
  description: 'Cancels an order.',
  parameters: z.object({ order: z.string() }),
  needsApproval: async (_run, { order }) => order.startsWith('B2B-'),
  execute: ({ order }) => `${order} is cancelled.`,
});

export const approval = defineConfig({ agent: new Agent({ name: 'Orders', tools: [cancelOrder] }) });
// #endregion

// #region loop
const verdict = z.object({ isGood: z.boolean(), advice: z.string() });

const writing = workflow({
  name: 'Writing',
  steps: {
    write: new Agent({ name: 'Writer', instructions: 'Write a reply to this complaint.' }),
    judge: new Agent({ name: 'Editor', instructions: 'Is this reply kind and exact?', outputType: verdict }),
  },
  async run(steps, { message }) {
    let draft = await steps.write(message);
    for (let round = 0; round < 3; round += 1) {
      const { isGood, advice } = await steps.judge(draft);
      if (isGood) break;
      draft = await steps.write(`${message}\n\nYour draft: ${draft}\n\nImprove it: ${advice}`);
    }
    return draft;
  },
});

export const loop = defineConfig({ agent: writing });
// #endregion

// #region judge
export const judged = defineConfig({
  agent: new Agent({ name: 'Support' }),
  agents: { Support: { checks: [rubric('It apologises, and promises no date.')] } },
});
// #endregion

// #region output
const quote = z.object({ price: z.number(), days: z.int() });

export const structured = defineConfig({
  agent: new Agent({ name: 'Quotes', outputType: quote }),
  agents: {
    Quotes: { render: ({ price, days }: z.infer<typeof quote>) => `That costs $${price}, and takes ${days} days.` },
  },
});
// #endregion
