import { z } from 'zod';
import { nameSchema, timeSchema } from './json.js';
import { pageQuerySchema } from './page.js';

export const MAX_MEMORY_LENGTH = 1000;

export const memorySchema = z
  .object({
    id: z.string(),
    userId: z.string(),
    issuer: z.string(),
    text: z.string(),
    source: z.object({
      sessionId: z.string(),
      callId: z.string(),
      agent: z.string(),
      untrusted: z.boolean().describe('The session had read a tool that is marked untrusted.'),
    }),
    createdAt: timeSchema,
  })
  .meta({ id: 'Memory' });
export type Memory = z.infer<typeof memorySchema>;

export const memoryQuerySchema = pageQuerySchema.extend({
  userId: nameSchema.optional().describe("Operators only. By default, the caller's own."),
  issuer: nameSchema.optional().describe('Needed only if several issuers have a user with that id.'),
  sessionId: nameSchema.optional().describe('In place of `userId`: the owner of this session.'),
});
export type MemoryQuery = z.infer<typeof memoryQuerySchema>;
