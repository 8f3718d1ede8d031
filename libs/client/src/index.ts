export { backoffMs } from './backoff.js';
export { Client, type ClientOptions, newClientId } from './client.js';
export type * from './conversation/conversation.js';
export { EMPTY_CONVERSATION } from './conversation/conversation.js';
export { applyDelta } from './conversation/deltas.js';
export { applyEvent } from './conversation/events.js';
export { ClientError, type ErrorCode } from './error.js';
export { type CardListener, type CardWatch, newestOf } from './live/card-watch.js';
export type { ConnectionStatus } from './live/connection.js';
export type { OwnSessionsWatch } from './live/own-sessions.js';
export type { SessionListener } from './live/session-feed.js';
export type { SessionsListener } from './live/session-watch.js';
export { type Address, MAX_TEXT_LENGTH, Outbox, type OutboxOptions, type UnsentMessage } from './outbox/outbox.js';
export {
  type Attachment,
  type Draft,
  type HoldReason,
  isSameOpening,
  type Opening,
  parseStored,
} from './outbox/records.js';
export { Shelf } from './outbox/shelf.js';
export { browserStorage } from './storage/browser-storage.js';
export { type Customer, OutboxStorage } from './storage/outbox-storage.js';
export { SafeText, type TextStorage } from './storage/safe-text.js';
export type { TokenSource } from './token.js';
export { untilAnswered } from './until-answered.js';
