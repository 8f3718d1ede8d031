import { Agent } from '@openai/agents';
import { defineConfig, workflow } from 'countersign';
import { z } from 'zod';

const outputType = z.object({ concerns: z.array(z.string()) });

const review = workflow({
  name: 'ListingReview',
  steps: {
    law: new Agent({ name: 'Law', instructions: 'List the claims in this listing that need proof.', outputType }),
    tone: new Agent({ name: 'Tone', instructions: 'List the words in this listing that could offend.', outputType }),
  },
  async run(steps, { message }) {
    const reviews = await Promise.all([steps.law(message), steps.tone(message)]);
    const concerns = reviews.flatMap((one) => one.concerns);
    return concerns.length === 0 ? 'The listing is fine.' : concerns.map((concern) => `- ${concern}`).join('\n');
  },
});

export default defineConfig({ agent: review });
