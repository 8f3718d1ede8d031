import { Agent, tool } from '@openai/agents';
import { z } from 'zod';

/** A back end that answers with one of these words has the tool throw, or leave a timer that does. */
function obey(answer) {
  const fail = () => {
    throw new Error('The back end said so.');
  };
  if (answer === 'throw') fail();
  return answer === 'throw in a timer' ? new Promise(() => setTimeout(fail)) : answer;
}

export const REFUND = z.object({ order: z.string(), amount: z.number() });

/** Has the back end at OUTSIDE_URL do the work, so that a test can count it from outside the server. */
export const doneOutside = (name, parameters) =>
  tool({
    name,
    description: name,
    parameters,
    async execute(args, { context }, { toolCall, signal }) {
      if (!process.env.OUTSIDE_URL) return { done: name, at: performance.timeOrigin + performance.now() };
      const body = JSON.stringify({ tool: name, args, sessionId: context.sessionId, callId: toolCall.callId });
      return obey(await (await fetch(process.env.OUTSIDE_URL, { method: 'POST', body, signal })).text());
    },
  });

// Both agents have both tools, so that every cycle of a long conversation can begin with a handoff.
const tools = [doneOutside('lookup', z.object({ order: z.string() })), doneOutside('refund', REFUND)];
const billing = new Agent({ name: 'Billing', instructions: 'You handle refunds.', tools });
const triage = new Agent({ name: 'Triage', instructions: 'You find the right agent.', tools, handoffs: [billing] });
billing.handoffs.push(triage);

/** The desk that the cluster tests and the benchmarks run. */
export default {
  agent: triage,
  provider: { model: 'fake' },
  context: ({ sessionId }) => ({ sessionId }),
  tools: { lookup: { effect: 'read' }, refund: { effect: 'write' } },
  policy: [
    {
      name: 'refunds',
      tool: 'refund',
      action: 'review',
      ...(process.env.EXPIRES_IN && { expiresIn: process.env.EXPIRES_IN }),
    },
  ],
  limits: { messagesPerMinute: 1_000_000 },
};
