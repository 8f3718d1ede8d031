import type { Model } from '@openai/agents';
import { z } from 'zod';
import { isObject, nameSchema } from '@app/protocol';

export interface WorkingMemory {
  /** The history that a model is sent is shortened when it passes this many tokens. Default 64,000. */
  budget?: number;
  /** The latest turns, which are never summarised. A message is a turn, and so is a reply with its results. Default 8. */
  keepTurns?: number;
  /** Writes the summaries. Default: the agent's own model. */
  model?: string | Model;
}

export interface LongTermMemory {
  /** How many memories are recalled with each message. Default 5. With 0, only the `recall` tool does. */
  recall?: number;
  /** Default 500. */
  maxPerUser?: number;
  /** A Postgres text search configuration, for stemming and stop words. Default `english`. */
  language?: string;
  /** An OpenAI-compatible `/embeddings` endpoint. Without a `baseUrl` it lives at the config's provider. */
  embeddings?: { model: string; baseUrl?: string; apiKey?: string; minSimilarity?: number };
}

export interface MemoryConfig {
  working?: false | WorkingMemory;
  longTerm?: boolean | LongTermMemory;
}

export const modelSchema = z.custom<string | Model>(
  (value) => (isObject(value) ? typeof value.getStreamedResponse === 'function' : nameSchema.safeParse(value).success),
  'must be the name of a model, or a Model',
);

/** `true` takes the defaults, and `false` turns it off. */
export const switchable = <Schema extends z.ZodType>(schema: Schema, isOnByDefault: boolean) =>
  z
    .preprocess((value) => (value === true ? {} : value === false ? undefined : value), schema.optional())
    .prefault(isOnByDefault);

const working = z.strictObject({
  budget: z.int().min(1000).default(64_000),
  keepTurns: z.int().positive().default(8),
  model: modelSchema.optional(),
});

const longTerm = z.strictObject({
  recall: z.int().min(0).max(50).default(5),
  maxPerUser: z.int().positive().default(500),
  language: z
    .string()
    .regex(/^[a-z_]+$/, 'must be the name of a text search configuration, such as english or simple')
    .default('english'),
  embeddings: z
    .strictObject({
      model: nameSchema,
      baseUrl: z.url({ protocol: /^https?$/, error: 'must be an http or https URL' }).optional(),
      apiKey: z.string().optional(),
      minSimilarity: z.number().min(-1).max(1).default(0.25),
    })
    .optional(),
});

export const memorySettingsSchema = z
  .strictObject({ working: switchable(working, true), longTerm: switchable(longTerm, false) })
  .prefault({});

export type WorkingMemorySettings = z.output<typeof working>;
export type LongTermSettings = z.output<typeof longTerm>;
