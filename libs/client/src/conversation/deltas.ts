import type { Delta } from '@app/protocol';
import type { Conversation } from './conversation.js';

/** A draft is always a true beginning of its answer: what follows a lost piece waits for the stored message. */
export function applyDelta(conversation: Conversation, { messageId, offset, text }: Delta): Conversation {
  const { draft, entries, run } = conversation;
  const isSameMessage = draft?.messageId === messageId;
  const isStored = !isSameMessage && entries.some((entry) => entry.kind === 'message' && entry.messageId === messageId);
  if (!run || isStored) return conversation;

  const written = isSameMessage ? draft.text : '';
  // Another message's empty start says that the attempt behind the draft has failed.
  if (offset > written.length || text === '') return isSameMessage ? conversation : { ...conversation, draft: null };
  if (offset + text.length <= written.length) return conversation;
  return { ...conversation, draft: { messageId, text: written.slice(0, offset) + text } };
}
