import { Agent, tool } from '@openai/agents';
import { z } from 'zod';
import { workflow } from '../../dist/apps/server/src/public.js';

const work = tool({
  name: 'work',
  description: 'work',
  parameters: z.object({ by: z.string(), step: z.number() }),
  execute: async (args) =>
    (await fetch(process.env.OUTSIDE_URL, { method: 'POST', body: JSON.stringify(args) })).text(),
});

const flow = workflow({
  name: 'Flow',
  steps: { think: new Agent({ name: 'Thinker', instructions: 'Thinker' }), work },
  async run(steps) {
    for (let step = 1; step <= 30; step += 1)
      await steps.work({ by: 'workflow', step: Number(await steps.think(`${step}`)) });
    return 'All done.';
  },
});

export default {
  agent: new Agent({ name: 'Planner', instructions: 'Planner', tools: [work], handoffs: [flow] }),
  provider: { model: 'fake' },
  agents: { Planner: { plan: true } },
  tools: { work: { effect: 'write' } },
  policy: [{ name: 'pauses', tool: 'work', when: 'args.step == 10 || args.step == 20', action: 'review' }],
  limits: { maxSteps: 100 },
};
