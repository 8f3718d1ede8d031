import { z } from 'zod';
import type { FieldError } from './field-errors.js';
import { type Approval, decisionSchema } from './approval.js';
import { seqSchema, type SessionEvent } from './event.js';
import type { Person } from './identity.js';
import type { Page } from './page.js';
import type { RefusalCode } from './refusal.js';
import { type MessageReceipt, newMessageSchema, type Session } from './session.js';

const id = z.string().max(256);

export const socketRequestSchemas = {
  /** With `reportsSeen`, the client says through the route `seen` what has been on screen. Without it, all that it is sent has. */
  'session:subscribe': z.object({ sessionId: id, after: seqSchema.default(0), reportsSeen: z.boolean().optional() }),
  'session:unsubscribe': z.object({ sessionId: id }),
  'message:send': newMessageSchema.safeExtend({ sessionId: id }),
  'approvals:subscribe': z.object({}),
  'approval:decide': decisionSchema.extend({ approvalId: id }),
  'approval:look': z.object({ approvalId: id }),
  /** With `own`, any caller gets the sessions that they own. Without it, an operator gets all. */
  'sessions:subscribe': z.object({ own: z.boolean().optional() }),
};

export type SocketRequestName = keyof typeof socketRequestSchemas;
export type SocketRequest<Name extends SocketRequestName> = z.output<(typeof socketRequestSchemas)[Name]>;

export interface SocketReplies {
  'session:subscribe': object;
  'session:unsubscribe': object;
  'message:send': MessageReceipt;
  'approvals:subscribe': Page<Approval>;
  'approval:decide': { approval: Approval };
  'approval:look': object;
  'sessions:subscribe': Page<Session>;
}

export type Ack<Reply> =
  | ({ ok: true } & Reply)
  | { ok: false; error: { code: RefusalCode; message: string; field?: string; errors?: FieldError[] } };

/**
 * A piece of an answer that is still being written; `offset` counts UTF-16 code units. The text is provisional: drop
 * it when a delta of another message, any `message.assistant` or the end of the run arrives.
 */
export interface Delta {
  sessionId: string;
  messageId: string;
  offset: number;
  text: string;
}

/** Someone has a card open. A console says so every ten seconds, and nothing is stored: silence means that they left. */
export interface Look {
  approvalId: string;
  by: Person;
}

export interface ServerEvents {
  event: (event: SessionEvent) => void;
  delta: (delta: Delta) => void;
  approval: (approval: Approval) => void;
  look: (look: Look) => void;
  session: (session: Session) => void;
}
