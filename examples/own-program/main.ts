// Starts Countersign inside a program that has services of its own.
import { Agent, type RunContext, tool } from '@openai/agents';
import { createServer } from 'countersign';
import { z } from 'zod';

/** Stands in for what your program already has, such as a pool of connections. */
const balances = new Map<string, number>();

interface Services {
  balances: Map<string, number>;
  customerId: string;
}

const credit = tool({
  name: 'credit',
  description: "Add dollars to the customer's balance.",
  parameters: z.object({ amount: z.number().positive() }),
  execute({ amount }, run?: RunContext<Services>) {
    if (!run) throw new Error('The tool was called outside a run.');
    const { balances, customerId } = run.context;
    balances.set(customerId, (balances.get(customerId) ?? 0) + amount);
    return { balance: balances.get(customerId) };
  },
});

const server = await createServer<Services>({
  agent: new Agent<Services>({ name: 'Billing', instructions: 'Give credit where it is due.', tools: [credit] }),
  provider: { model: process.env.OPENAI_MODEL || undefined },
  context: ({ user }) => ({ balances, customerId: user.id }),
  tools: { credit: { effect: 'write' } },
  policy: [{ name: 'credits', tool: 'credit', action: 'review' }],
});

async function shutDown(): Promise<void> {
  await server.stop();
  console.log('Balances:', Object.fromEntries(balances));
}

// `on`, not `once`: the SDK ends the process at a signal unless it finds another listener still there.
for (const signal of ['SIGTERM', 'SIGINT']) process.on(signal, () => void shutDown());

const customer = await server.signToken({ id: 'customer' });
const reviewer = await server.signToken({ id: 'reviewer', roles: ['reviewer'] });
console.log(`Chat     ${server.url}/#token=${customer}\nConsole  ${server.url}/console#token=${reviewer}`);
