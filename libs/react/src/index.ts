/** What programs import from `countersign/react`. Everything named here is a promise to them. */
export { type CardState, useCard } from './use-card.js';
export { type ConversationOptions, type ConversationState, useConversation } from './use-conversation.js';
export { type QueueState, useQueue } from './use-queue.js';
export { type SessionsState, useSessions } from './use-sessions.js';
export { type TranscriptState, useTranscript } from './use-transcript.js';
