import { Agent, tool } from '@openai/agents';
import { defineConfig } from 'countersign';
import { z } from 'zod';

const closed = new Set<string>();

const closeAccount = tool({
  name: 'close_account',
  description: "Closes the customer's account.",
  parameters: z.object({}),
  execute(_args, run) {
    closed.add(z.object({ customerId: z.string() }).parse(run?.context).customerId);
    return 'Closed.';
  },
});

export default defineConfig({
  agent: new Agent({ name: 'Offboarding', instructions: 'Help the customer to close their account.' }),
  context: ({ user }) => ({ customerId: user.id }),
  memory: { working: { budget: 32_000 }, longTerm: true },
  agents: {
    Offboarding: {
      plan: {
        worker: new Agent({
          name: 'Clerk',
          instructions: 'Do the one step that you are given.',
          tools: [closeAccount],
        }),
        checks: [
          {
            name: 'closed',
            description: 'For the step that closes the account.',
            required: true,
            check: ({ context }) => closed.has(context.customerId) || 'The account is still open.',
          },
        ],
      },
    },
  },
  policy: [{ name: 'closing', tool: 'close_account', action: 'confirm' }],
  limits: { maxSteps: 100 },
});
