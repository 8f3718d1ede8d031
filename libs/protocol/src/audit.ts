import { z } from 'zod';
import { instantSchema } from './instant.js';
import { nameSchema, textSchema } from './json.js';
import { limitSchema } from './page.js';

/** Holds the events of holds, accounts and keys. No customer owns it, and it sorts before every session that one does. */
export const ADMIN_SESSION = `adm_${'0'.repeat(32)}`;

export const reasonSchema = textSchema(2000).optional().describe('Kept in the audit trail.');

export const reasonQuerySchema = z.object({ reason: reasonSchema });
export type ReasonQuery = z.infer<typeof reasonQuerySchema>;

const range = z.object({ from: instantSchema.optional(), to: instantSchema.optional().describe('Exclusive.') });

export const actionQuerySchema = range.extend({
  format: z.enum(['jsonl', 'csv']).default('jsonl'),
  sessionId: nameSchema.optional(),
});
export type ActionQuery = z.infer<typeof actionQuerySchema>;

export const auditQuerySchema = actionQuerySchema.extend({ callId: nameSchema.optional() });
export type AuditQuery = z.infer<typeof auditQuerySchema>;

export const changeQuerySchema = range.extend({
  cursor: z
    .string()
    .regex(/^\d{1,13}-[a-z]+_[0-9a-f]{32}-\d{1,9}$/, 'must be a nextCursor from an earlier page')
    .optional(),
  limit: limitSchema,
});
export type ChangeQuery = z.infer<typeof changeQuerySchema>;
