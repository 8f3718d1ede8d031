import type { JsonObject } from '@app/protocol';
import type { ErrorCode } from '../error.js';

/** A file that has been picked and not yet sent. `outbox.bytesOf` gives its bytes. */
export interface Attachment {
  key: string;
  name: string;
  type: string;
  size: number;
  /** The server's, once it is uploaded. */
  id?: string;
}

export interface Draft {
  text: string;
  files: readonly Attachment[];
}

export const EMPTY_DRAFT: Draft = { text: '', files: [] };

/** Where a conversation that does not exist yet is to start. */
export interface Opening {
  entry?: string;
  input?: JsonObject;
}

const keyOf = ({ entry, input = {} }: Opening): string => `new ${entry ?? ''} ${JSON.stringify(input)}`;

export const placeOf = (to: string | Opening): string => (typeof to === 'string' ? to : keyOf(to));

export const isSameOpening = (one: Opening | undefined, other: Opening): boolean =>
  one !== undefined && keyOf(one) === keyOf(other);

/** The request that makes a session. Its `clientId` makes every repeat of it give the same one. */
export interface Start extends Opening {
  clientId: string;
  metadata: JsonObject;
}

/**
 * Why a message waits for the customer. `old`: it could not be sent in time. `behind`: one before it was held.
 * `file_lost`: the storage no longer has a
 * file's bytes. The other `file_` reasons are refusals of an upload, and the rest refusals of the message.
 */
export type HoldReason = 'old' | 'behind' | 'file_lost' | 'file_type' | 'file_size' | 'file_quota' | ErrorCode;

export interface MessageRecord extends Draft {
  clientId: string;
  /** When the customer last asked to send it. */
  queuedAt: number;
  /** Null until its conversation exists. */
  sessionId: string | null;
  start?: Start;
  /** It has been posted with no answer, so the server may have it. */
  mayBeStored?: boolean;
  reason?: HoldReason;
}

/** The messages of one conversation go in order, and do not wait for another's. */
export const laneOf = ({ sessionId, start }: MessageRecord): string => sessionId ?? start?.clientId ?? '';

/* Storage is outside data: another version, or another script, may have written it. */

const isObject = (value: unknown): value is JsonObject => typeof value === 'object' && value !== null;
const isText = (value: unknown): value is string => typeof value === 'string';
const isTextOrMissing = (value: unknown): boolean => value === undefined || isText(value);

function isAttachment(value: unknown): value is Attachment {
  if (!isObject(value)) return false;
  return (
    [value.key, value.name, value.type].every(isText) && typeof value.size === 'number' && isTextOrMissing(value.id)
  );
}

function isStart(value: unknown): value is Start {
  return isObject(value) && isText(value.clientId) && isObject(value.metadata) && isTextOrMissing(value.entry);
}

export function isDraft(value: unknown): value is Draft & JsonObject {
  return isObject(value) && isText(value.text) && Array.isArray(value.files) && value.files.every(isAttachment);
}

export function isMessageRecord(value: unknown): value is MessageRecord {
  if (!isDraft(value)) return false;
  const hasAddress = isText(value.sessionId) || (value.sessionId === null && isStart(value.start));
  return hasAddress && isText(value.clientId) && typeof value.queuedAt === 'number' && isTextOrMissing(value.reason);
}

/** Which session a start has made. */
export interface Started {
  startId: string;
  sessionId: string;
}

export function isStarted(value: unknown): value is Started {
  return isObject(value) && isText(value.startId) && isText(value.sessionId);
}

/** Undefined for text that is not JSON of this shape. */
export function parseStored<Shape>(text: string | null, fits: (value: unknown) => value is Shape): Shape | undefined {
  try {
    const value: unknown = JSON.parse(text ?? 'null');
    return fits(value) ? value : undefined;
  } catch {
    return undefined;
  }
}
