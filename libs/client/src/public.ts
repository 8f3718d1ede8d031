/** What programs import from `countersign/client`. Everything named here is a promise to them. */
export type { Approval, Decision, Look, Page, Session, SessionEvent } from '@app/protocol';
export { Client, type ClientOptions } from './client.js';
export type { Conversation } from './conversation/conversation.js';
export { ClientError } from './error.js';
export type { ConnectionStatus } from './live/connection.js';
export type { TokenSource } from './token.js';
