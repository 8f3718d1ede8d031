import { z } from 'zod';
import { eventTypeSchema } from './event.js';
import { nameSchema, timeSchema } from './json.js';
import { pageQuerySchema } from './page.js';

export const deliveryStatusSchema = z.enum(['pending', 'delivered', 'failed', 'skipped']);
export type DeliveryStatus = z.infer<typeof deliveryStatusSchema>;

export const channelSchema = z.enum(['webhook', 'chat', 'email', 'callback']);
export type ChannelName = z.infer<typeof channelSchema>;

const destination = z
  .string()
  .describe("A webhook's URL without its query, a chat channel, a `mailto:` address, or `callback`.");

export const deliverySchema = z
  .object({
    id: z.string().describe('Also the `webhook-id` header.'),
    sessionId: z.string(),
    channel: channelSchema,
    url: destination,
    type: eventTypeSchema,
    status: deliveryStatusSchema,
    attempts: z.int(),
    lastError: z.string().nullable().describe('For one that was `skipped`: why it was no longer needed.'),
    nextAttemptAt: timeSchema.nullable(),
    createdAt: timeSchema,
  })
  .meta({ id: 'Delivery' });
export type Delivery = z.infer<typeof deliverySchema>;

export const deliveryQuerySchema = pageQuerySchema.extend({
  status: deliveryStatusSchema.optional(),
  channel: channelSchema.optional(),
  sessionId: nameSchema.optional(),
});
export type DeliveryQuery = z.infer<typeof deliveryQuerySchema>;

/** The deliveries to one place whose last attempt failed. All of email is one place. */
export const failingSchema = z.object({
  channel: channelSchema,
  url: destination.nullable(),
  waiting: z.int().describe('How many will be tried again.'),
  givenUp: z.int().describe('How many were given up in the last day.'),
  isLasting: z.boolean().describe('Whether one has failed three times, or its first attempt hangs.'),
  since: timeSchema.describe('When the oldest of them was made.'),
  lastError: z.string(),
});
export type Failing = z.infer<typeof failingSchema>;
