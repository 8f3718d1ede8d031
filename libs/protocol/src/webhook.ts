import { z } from 'zod';
import { eventTypeSchema } from './event.js';
import { nameSchema, timeSchema } from './json.js';
import { pageQuerySchema } from './page.js';

export const deliveryStatusSchema = z.enum(['pending', 'delivered', 'failed']);
export type DeliveryStatus = z.infer<typeof deliveryStatusSchema>;

export const deliverySchema = z
  .object({
    id: z.string().describe('Also the `webhook-id` header.'),
    sessionId: z.string(),
    url: z.string(),
    type: eventTypeSchema,
    status: deliveryStatusSchema,
    attempts: z.int(),
    lastError: z.string().nullable(),
    nextAttemptAt: timeSchema.nullable(),
    createdAt: timeSchema,
  })
  .meta({ id: 'Delivery' });
export type Delivery = z.infer<typeof deliverySchema>;

export const deliveryQuerySchema = pageQuerySchema.extend({
  status: deliveryStatusSchema.optional(),
  sessionId: nameSchema.optional(),
});
export type DeliveryQuery = z.infer<typeof deliveryQuerySchema>;
