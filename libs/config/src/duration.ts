import { z } from 'zod';

export type Duration = `${number}${'s' | 'm' | 'h' | 'd'}`;

const UNIT_MS: Record<string, number> = { s: 1000, m: 60_000, h: 3_600_000, d: 86_400_000 };
const TEN_YEARS_MS = 3650 * 86_400_000;

/** Parses to milliseconds. */
export const durationSchema = z
  .string('must be a duration such as "30s", "15m", "4h" or "2d"')
  .regex(/^\d+(\.\d+)?[smhd]$/, 'must be a duration such as "30s", "15m", "4h" or "2d"')
  .transform((text) => Math.round(Number.parseFloat(text) * (UNIT_MS[text.slice(-1)] ?? Number.NaN)))
  .refine((ms) => ms > 0 && ms <= TEN_YEARS_MS, 'must be more than nothing and at most ten years');
