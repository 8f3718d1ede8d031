import type OpenAI from 'openai';
import { z } from 'zod';

const TIMEOUT_MS = 5000;

const replySchema = z.object({
  data: z.array(z.object({ index: z.int().optional(), embedding: z.array(z.number()).min(1) })),
});

function ofLengthOne(vector: number[]): number[] {
  const length = Math.hypot(...vector) || 1;
  // Postgres refuses a product of two `real`s that underflows.
  return vector.map((part) => (Math.abs(part / length) < 1e-9 ? 0 : part / length));
}

/** One vector of length 1 for each text. A customer waits for this, so it is tried once and not for long. */
export async function embed(client: OpenAI, model: string, input: string[]): Promise<number[][]> {
  const reply = await client.embeddings.create(
    { model, input, encoding_format: 'float' },
    { timeout: TIMEOUT_MS, maxRetries: 0 },
  );
  const { data } = replySchema.parse(reply);
  if (data.length !== input.length)
    throw new Error(`${model} gave ${data.length} embeddings for ${input.length} texts.`);
  return data
    .toSorted((one, other) => (one.index ?? 0) - (other.index ?? 0))
    .map(({ embedding }) => ofLengthOne(embedding));
}
