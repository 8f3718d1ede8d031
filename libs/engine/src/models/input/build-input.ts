import { createHash } from 'node:crypto';
import type { ModelRequest } from '@openai/agents';
import { stringify } from 'safe-stable-stringify';
import { trimToLatestCompaction } from '../../sdk/internals.js';
import { isAssistantMessage, type Item, textOf, userItem } from '../../sdk/items.js';
import { ChatMessages, withTextAsString } from './chat-messages.js';
import { originOf, type Recipient, STOPPED } from './origin.js';
import { passagesOf, type Reply } from './passages.js';
import { bare, isIntact, withChatFields } from './reasoning.js';
import { Turns } from './turns.js';

export interface BuiltInput {
  input: Item[];
  /** Of all that a signature in the reply would be bound to. */
  digest: () => string;
}

/** Digests a list that only grows, reading each item once, and none unless it is asked. */
function runningDigest(request: ModelRequest, to: Recipient, items: Item[]): () => string {
  const { systemInstructions, tools, handoffs, outputType, prompt } = request;
  const hash = createHash('sha256');
  let read: number | undefined;
  return () => {
    if (read === undefined) hash.update(stringify([to.name, systemInstructions, tools, handoffs, outputType, prompt]));
    for (const item of items.slice(read)) hash.update(stringify(item) ?? '');
    read = items.length;
    return hash.copy().digest('base64url').slice(0, 12);
  };
}

/** A provider's own compaction stands for all before it, but no other provider can read it. */
function readableBy({ api, provider }: Recipient, history: Item[]): Item[] {
  const isReadable = (item: Item): boolean =>
    item.type !== 'compaction' || (api !== 'chat' && (originOf(item)?.provider ?? provider) === provider);
  return trimToLatestCompaction(history.filter(isReadable));
}

/** Providers refuse an empty message, and reasoning that led to nothing. */
function hasSubstance(item: Item): boolean {
  return isAssistantMessage(item) ? textOf(item).trim() !== '' : item.type !== 'reasoning';
}

/**
 * The one way from a history to what a model is sent. It is pure, and how it writes an item never depends on a later
 * one, so a request extends the one before it. `request.input` is the history. With `afresh`, no reply goes back as it
 * was made, and the reply to that request keeps it so.
 */
export function buildInput(request: ModelRequest, to: Recipient, afresh = false): BuiltInput {
  const history = typeof request.input === 'string' ? [userItem(request.input)] : request.input;
  const passages = passagesOf(readableBy(to, history));
  const isFromRecipient = ({ origin }: Reply): boolean => origin?.provider === to.provider;
  const trustedFrom = afresh
    ? passages.length
    : passages.findLastIndex((one) => one.type === 'reply' && isFromRecipient(one) && one.origin?.afresh);

  const chat = to.api === 'chat' ? new ChatMessages(to) : undefined;
  const turns = new Turns((reply, results) => chat?.of(reply, results) ?? [...reply, ...results]);
  const digest = runningDigest(request, to, turns.items);
  const addReply = (reply: Reply, isTrusted: boolean): void => {
    const hasAllCalls = reply.results.length >= (reply.origin?.calls ?? 0);
    const isOwn = isTrusted && isFromRecipient(reply) && hasAllCalls;
    const plain = (): Item[] => (chat && isTrusted && !reply.origin ? withChatFields : bare)(reply, to);
    if (!(isOwn ? reply.items : plain()).some(hasSubstance)) return;
    turns.giveTheWord(isOwn || reply.origin?.provider === STOPPED);
    const isAsMade = isOwn && isIntact(reply, { ...to, store: request.modelSettings.store }, digest);
    turns.addReply(isAsMade ? reply.items : plain(), reply.results, isOwn);
  };

  for (const [index, passage] of passages.entries()) {
    if (passage.type === 'user') turns.addUser(passage.item);
    else if (passage.type === 'aside') turns.addAside(passage.item);
    else addReply(passage, index >= trustedFrom);
  }
  turns.giveTheWord(true);
  return { input: chat ? turns.items.map(withTextAsString) : turns.items, digest };
}
