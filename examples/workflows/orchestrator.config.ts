import { Agent } from '@openai/agents';
import { defineConfig, workflow } from 'countersign';
import { z } from 'zod';

const report = workflow({
  name: 'Report',
  steps: {
    split: new Agent({
      name: 'Lead',
      instructions: 'Split the request into questions that can be answered separately.',
      outputType: z.object({ questions: z.array(z.string()).min(1).max(8) }),
    }),
    answer: new Agent({ name: 'Researcher', instructions: 'Answer the question in three sentences.' }),
    merge: new Agent({ name: 'Editor', instructions: 'Make one short report of these findings.' }),
  },
  async run(steps, { message }) {
    const { questions } = await steps.split(message);
    const findings = await Promise.all(questions.map((question) => steps.answer(question)));
    return steps.merge(findings.join('\n\n'));
  },
});

export default defineConfig({ agent: report });
