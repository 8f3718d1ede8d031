import { z } from 'zod';
import { boundedValueSchema, exact, nameSchema, textSchema } from './json.js';
import { clientIdSchema } from './session.js';

/* What the builder's back end sends, in the role `service`. */

export const newSignalSchema = z.object({
  name: nameSchema,
  data: boundedValueSchema(32_000).optional().describe('For the agent, which may repeat it to the customer.'),
  clientId: clientIdSchema.optional(),
});
export type NewSignal = z.infer<typeof newSignalSchema>;

export const deferredResultSchema = z
  .object({
    output: exact(boundedValueSchema(500_000)).optional(),
    error: textSchema(4000).min(1).optional().describe('Why the work failed. It says that nothing took effect.'),
  })
  .refine(({ output, error }) => (output === undefined) !== (error === undefined), 'needs either `output` or `error`');
export type DeferredResult = z.infer<typeof deferredResultSchema>;

export const resultReceiptSchema = z.object({
  callId: z.string(),
  isLate: z.boolean().describe('The call had been cut off. The result is on its card, for a reviewer to act on.'),
});
export type ResultReceipt = z.infer<typeof resultReceiptSchema>;
