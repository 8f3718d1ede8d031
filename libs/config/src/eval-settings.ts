import type { Model } from '@openai/agents';
import { z } from 'zod';
import { nameSchema } from '@app/protocol';
import { type Duration, durationSchema } from './duration.js';
import { modelSchema, switchable } from './memory-settings.js';

export interface EvalsConfig {
  /** The folder of committed cases, from the working directory. Default `evals`. */
  cases?: string;
  /** Rubrics by name, for cases to use and for `countersign judges check` to measure. */
  judges?: Record<string, string>;
  /** Applies the rubrics. Default: the provider's model. */
  judgeModel?: string | Model;
  /** More keys whose values are personal, and are replaced wherever they occur in a case. */
  personalKeys?: string[];
}

export interface LearningConfig {
  /** A time in UTC, such as `03:00`. Default: only when asked. */
  nightlyAt?: string;
  /** Proposes the lessons. Default: the provider's model. */
  model?: string | Model;
  /** For one round. Default 2,000,000. */
  maxTokens?: number;
  /** For one round, in the currency of `prices`. */
  maxCost?: number;
  /** Default `14d`. */
  lookBack?: Duration;
  /** For each agent. Default 3. */
  candidates?: number;
  /** Of each case, for each candidate. Default 3. */
  trials?: number;
  /** The share of held-apart trials that a candidate must gain. Default 0.1. */
  minGain?: number;
  /** Characters of lessons for one agent. Default 2,000. */
  maxLength?: number;
  /** As in a rule. */
  roles?: string[];
  approvals?: number;
}

const count = z.int().positive();

export const evalsSchema = z
  .strictObject({
    cases: z.string().min(1).optional(),
    judges: z
      .record(nameSchema, z.string().min(1))
      .default({})
      .transform((record) => new Map(Object.entries(record))),
    judgeModel: modelSchema.optional(),
    personalKeys: z.array(nameSchema).default([]),
  })
  .prefault({});

const learning = z.strictObject({
  nightlyAt: z
    .string()
    .regex(/^([01]\d|2[0-3]):[0-5]\d$/, 'must be a time such as 03:00')
    .optional(),
  model: modelSchema.optional(),
  maxTokens: count.default(2_000_000),
  maxCost: z.number().positive().optional(),
  lookBack: durationSchema.prefault('14d'),
  candidates: count.max(10).default(3),
  trials: count.max(20).default(3),
  minGain: z.number().positive().max(1).default(0.1),
  maxLength: count.max(20_000).default(2000),
  roles: z.array(nameSchema).min(1).optional(),
  approvals: count.optional(),
});

export const learningSchema = switchable(learning, false);
export type LearningSettings = z.output<typeof learning>;
