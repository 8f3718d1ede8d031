import { z } from 'zod';

/* What `countersign dev` and the process of one version of the config say to each other. */

export const versionOptionsSchema = z.object({ config: z.string(), host: z.string(), dataDir: z.string() });
export type VersionOptions = z.infer<typeof versionOptionsSchema>;

export const orderSchema = z.discriminatedUnion('type', [
  z.object({ type: z.literal('load') }),
  z.object({ type: z.literal('start'), port: z.int(), isFirst: z.boolean() }),
  z.object({ type: z.literal('stop') }),
]);
export type Order = z.infer<typeof orderSchema>;

export const reportSchema = z.discriminatedUnion('type', [
  z.object({ type: z.literal('imported'), files: z.array(z.string()) }),
  z.object({ type: z.literal('done'), port: z.int().optional() }),
  /** It has printed why. */
  z.object({ type: z.literal('failed') }),
]);
export type Report = z.infer<typeof reportSchema>;
