import type { protocol } from '@openai/agents';
import type { JsonObject } from '@app/protocol';
import { isAssistantMessage, isUserItem, type Item, textOf } from '../../sdk/items.js';
import type { Recipient } from './origin.js';
import type { Result } from './passages.js';

/** Where the thinking parts of a message's `content` are stored. */
export const THINKING_PARTS = 'thinking_parts';

function toolCallOf({ callId, name, arguments: text, providerData }: protocol.FunctionCallItem): JsonObject {
  const extra: unknown = providerData?.extra_content;
  const call = { id: callId, type: 'function', function: { name, arguments: text } };
  return extra === undefined ? call : { ...call, extra_content: extra };
}

/** A call also carries the fields of its message. */
function messageFieldsOf(item: Item): JsonObject {
  if (item.type === 'reasoning') return item.rawContent?.[0] ? { reasoning: item.rawContent[0].text } : {};
  const { extra_content: _ofTheCall, ...ofTheMessage } = item.providerData ?? {};
  return item.type === 'function_call' ? ofTheMessage : { ...item.providerData };
}

/**
 * Writes the assistant's messages of one Chat Completions request. The SDK's own would have fields that strict servers
 * refuse, such as `annotations`, so it is given them as items that it passes on unread.
 */
export class ChatMessages {
  /** A model that thinks aloud wants `reasoning_content` on every message, even one that it did not write. */
  private needsReasoning: boolean;

  constructor({ name = '', needsReasoning = false }: Recipient) {
    this.needsReasoning = needsReasoning || /deepseek/i.test(name);
  }

  of(reply: Item[], results: Result[]): Item[] {
    const { [THINKING_PARTS]: thinking, ...fields }: JsonObject = Object.assign({}, ...reply.map(messageFieldsOf));
    this.needsReasoning ||= 'reasoning_content' in fields;
    const text = reply.filter(isAssistantMessage).map(textOf).join('');
    const content = Array.isArray(thinking) ? [...thinking, ...(text ? [{ type: 'text', text }] : [])] : text || null;
    const calls = reply.filter((item) => item.type === 'function_call').map(toolCallOf);
    if (calls.length === 0) return [this.message({ content, ...fields })];

    // Llama's templates take one call to a message. Calls that share a signature or reasoning must stay together.
    const isShared = thinking ?? (Object.keys(fields).length > 0 || calls.some((call) => 'extra_content' in call));
    if (isShared) return [this.message({ content, ...fields, tool_calls: calls }), ...results];
    return results.flatMap((result, index) => [
      this.message({ content: index === 0 ? content : null, tool_calls: [calls[index]] }),
      result,
    ]);
  }

  private message(fields: JsonObject): Item {
    const providerData = { role: 'assistant', ...(this.needsReasoning && { reasoning_content: '' }), ...fields };
    return { type: 'unknown', providerData };
  }
}

/** Some servers take only a string from the user, or make a message of each part. */
export function withTextAsString(item: Item): Item {
  if (!isUserItem(item) || typeof item.content === 'string') return item;
  const texts = item.content.flatMap((part) =>
    part.type === 'input_text' && !part.providerData && !part.promptCacheBreakpoint ? [part.text] : [],
  );
  return texts.length === item.content.length ? { ...item, content: texts.join('\n\n') } : item;
}
