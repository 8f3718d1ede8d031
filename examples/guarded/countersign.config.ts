import { Agent, tool } from '@openai/agents';
import { askForPerson, claimsMatchLedger, defineConfig, redact, rubric, screen } from 'countersign';
import { z } from 'zod';

/** Stands in for a real system. */
const credits = new Map<string, number>();

interface Context {
  customerId: string;
}

const readTicket = tool({
  name: 'read_ticket',
  description: 'Read a support ticket, as its author wrote it.',
  parameters: z.object({ ticket: z.string() }),
  execute: ({ ticket }) => ({ ticket, text: 'The parcel came late.' }),
});

const credit = tool({
  name: 'credit',
  description: 'Give store credit for a ticket.',
  parameters: z.object({ ticket: z.string(), amount: z.number().positive() }),
  execute: ({ ticket, amount }) => ({ balance: credits.set(ticket, amount).get(ticket) }),
});

export default defineConfig<Context>({
  agent: new Agent({
    name: 'Support',
    instructions: 'Help with tickets.',
    tools: [readTicket, credit, askForPerson()],
  }),
  context: ({ user }) => ({ customerId: user.id }),
  provider: { model: 'gpt-4.1', fallback: { model: 'gpt-4.1-mini' } },
  tools: {
    read_ticket: { effect: 'read', untrusted: true, timeout: '10s', maxOutput: 8000 },
    credit: {
      effect: 'write',
      output: z.object({ balance: z.number() }),
      verify: ({ ticket, amount }: { ticket: string; amount: number }) =>
        credits.get(ticket) === amount || 'the credit is not on the account.',
    },
  },
  policy: [
    { name: 'after-outside-text', tool: 'credit', when: 'session.readUntrusted', action: 'review', expiresIn: '4h' },
    { name: 'small-credit', tool: 'credit', when: 'args.amount <= 20', action: 'allow', sample: 0.1 },
    { name: 'credit', tool: 'credit', action: 'review' },
  ],
  guardrails: {
    input: [redact(['card', 'secret']), screen({ topic: 'support tickets', model: 'gpt-4.1-mini' })],
    toolOutput: [redact()],
  },
  agents: {
    Support: {
      checks: [
        claimsMatchLedger({ credit: /\bcredited\b/i }),
        rubric('it promises no delivery date', { model: 'gpt-4.1-mini' }),
      ],
    },
  },
  // Per million tokens. Put in what your provider charges.
  prices: { 'gpt-4.1': { input: 2, output: 8 }, 'gpt-4.1-mini': { input: 0.4, output: 1.6 } },
  limits: { maxCost: 0.5, costPerDay: 5, maxActiveTime: '5m' },
  retention: '365d',
});
