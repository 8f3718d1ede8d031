/** What programs import from `countersign/client`. Everything named here is a promise to them. */
export type { Approval, Decision, Look, Page, Session, SessionEvent } from '@app/protocol';
export { Client, type ClientOptions } from './client.js';
export type { CardEntry, Conversation, Entry } from './conversation/conversation.js';
export { ClientError } from './error.js';
export type { ConnectionStatus } from './live/connection.js';
export { Outbox, type OutboxOptions, type UnsentMessage } from './outbox/outbox.js';
export { browserStorage } from './storage/browser-storage.js';
export { OutboxStorage } from './storage/outbox-storage.js';
export type { TextStorage } from './storage/safe-text.js';
export type { TokenSource } from './token.js';
