import { z } from 'zod';
import { nameSchema } from './json.js';
import { newSessionSchema } from './session.js';

/* The parts of AG-UI 1.0's run input that count. Its tools, state and context do not. */

const messageSchema = z.looseObject({ id: nameSchema, role: z.string(), content: z.unknown().optional() });
export type ThreadMessage = z.infer<typeof messageSchema>;

export const runInputSchema = z.object({
  threadId: nameSchema.describe("The client's own name for one of the caller's sessions, which is made on first use."),
  runId: nameSchema,
  messages: z.array(messageSchema).describe('Only user messages that are not stored yet are taken.'),
  resume: z
    .array(
      z.discriminatedUnion('status', [
        z.object({
          interruptId: nameSchema,
          status: z.literal('resolved'),
          payload: z.object({ approved: z.boolean() }),
        }),
        z.object({ interruptId: nameSchema, status: z.literal('cancelled') }),
      ]),
    )
    .max(100)
    .nullish(),
  forwardedProps: z
    .unknown()
    .optional()
    .describe("Its `countersign` may hold a new session's `entry`, `input` and `metadata`."),
});
export type RunInput = z.infer<typeof runInputSchema>;

export const threadStartSchema = z.object({
  forwardedProps: z.object({
    countersign: newSessionSchema.pick({ entry: true, input: true, metadata: true }).optional(),
  }),
});
