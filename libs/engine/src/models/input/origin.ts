import { randomBytes } from 'node:crypto';
import { type Citation, isObject } from '@app/protocol';
import { digestOf } from '../../base/digest.js';
import { type Item, plainTextOf } from '../../sdk/items.js';

/** Who a request goes to. */
export interface Recipient {
  /** `own` is a builder's `Model` that is neither of the SDK's two, such as the ai-sdk adapter. */
  api: 'chat' | 'responses' | 'own';
  /** Equal for models that read each other's ids and signatures. */
  provider: string;
  /** Unknown for a builder's `Model`. */
  name?: string;
  /** It has refused a message for lacking `reasoning_content`. */
  needsReasoning?: boolean;
}

/** Stored on each item of a model's reply, so that a later request knows what of it can be sent back. */
export interface Origin {
  /** Equal for the items of one reply. */
  reply: string;
  provider: string;
  /** Of the model and the whole reply, if that has a reasoning item. */
  seal?: string;
  /** How many calls it made, if several. Gemini signs only the first, so it takes them all or none. */
  calls?: number;
  /** Of the request that it answered, if its reasoning is bound to that. */
  after?: string;
  /** The provider had refused the earlier replies as they were made, and took them bare. */
  afresh?: boolean;
  /** The model answered only once these files had been left out. */
  refused?: { by: string; files: string[] };
}

export type Stamped = Item & { origin?: Origin; citations?: Citation[] };

export const shortDigestOf = (...parts: unknown[]): string => digestOf(...parts).slice(0, 8);

export function originOf(item: Stamped): Origin | undefined {
  return item.origin;
}

/** In the place of a provider, for the part of an answer that was sent before a stop. */
export const STOPPED = 'stopped';

export function stampStopped(item: Item, reply: string): Stamped {
  return { ...item, origin: { reply, provider: STOPPED } };
}

export function withoutOrigin({ origin: _origin, citations: _citations, ...item }: Stamped): Item {
  return item;
}

/** Leaves out call ids, which are ours, and a provider's compaction, which outlives its reply. */
export function sealOf(reply: Item[], { name }: Recipient): string {
  const made = reply.filter(({ type }) => type !== 'compaction');
  const contentOf = (item: Item): unknown =>
    item.type === 'function_call' ? [item.name, item.arguments] : plainTextOf(item);
  return shortDigestOf(
    name,
    made.map((item) => [item.id, contentOf(item)]),
  );
}

function isClaudeDetail(detail: unknown): boolean {
  if (!isObject(detail)) return false;
  return typeof detail.format === 'string' ? detail.format.startsWith('anthropic') : Boolean(detail.signature);
}

/** Claude signs its thinking over the instructions, the tools and all earlier messages. Other reasoning can be moved. */
export function isBoundToRequest({ type, providerData = {} }: Item): boolean {
  const details: unknown = providerData.reasoning_details;
  if (Array.isArray(details)) return details.some(isClaudeDetail);
  const isSigned = (data: unknown): boolean => isObject(data) && Boolean(data.signature ?? data.redactedData);
  return type === 'reasoning' && [providerData, ...Object.values(providerData)].some(isSigned);
}

export function stamp(
  reply: Item[],
  by: Recipient,
  request: { digest(): string; isAfresh: boolean; refused?: Origin['refused'] },
): Item[] {
  const calls = reply.filter(({ type }) => type === 'function_call').length;
  const origin: Origin = {
    reply: randomBytes(6).toString('base64url'),
    provider: by.provider,
    ...(by.api !== 'chat' && reply.some(({ type }) => type === 'reasoning') && { seal: sealOf(reply, by) }),
    ...(calls > 1 && { calls }),
    ...(reply.some(isBoundToRequest) && { after: request.digest() }),
    ...(request.isAfresh && { afresh: true }),
    ...(request.refused && { refused: request.refused }),
  };
  return reply.map((item): Stamped => ({ ...item, origin }));
}
