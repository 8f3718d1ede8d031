import { assistantItem, callItem, isAssistantMessage, type Item, textOf } from '../../sdk/items.js';
import { isBoundToRequest, type Recipient, sealOf } from './origin.js';
import type { Reply } from './passages.js';

/* What goes back of a reply's reasoning, ids and signatures: all of them, or none. */

/** What a reply said and called, in a form that any provider takes from any other. */
export function bare({ items }: Reply, { api }: Recipient): Item[] {
  const messages = items.filter(isAssistantMessage);
  const text = messages.map(textOf).filter(Boolean).join('\n\n');
  const phase = api === 'responses' ? messages.at(-1)?.phase : undefined;
  return [
    ...(text.trim() ? [{ ...assistantItem(text), ...(phase && { phase }) }] : []),
    ...items.flatMap((item) =>
      item.type === 'function_call' ? [callItem(item.callId, item.name, item.arguments)] : [],
    ),
  ];
}

/** With `store: false`, OpenAI has no copy of a reasoning item, so one without its content is refused. */
function isOnlyAnId({ type, providerData }: Item): boolean {
  return type === 'reasoning' && !providerData?.encrypted_content && !providerData?.encryptedContent;
}

/** Whether the provider that made this reply would take it back as it is. `digest` is of the request up to the reply. */
export function isIntact({ items, origin }: Reply, to: Recipient & { store?: boolean }, digest: () => string): boolean {
  if (items.some(isBoundToRequest) && origin?.after !== digest()) return false;
  if (to.api === 'responses' && to.store === false && items.some(isOnlyAnId)) return false;
  return origin?.seal === undefined || origin.seal === sealOf(items, to);
}

const CHAT_FIELDS = ['reasoning_content', 'extra_content'];

/** Format 1 did not note who made a reply. These fields can only be from Chat Completions, so they go back there. */
export function withChatFields(reply: Reply, to: Recipient): Item[] {
  const fieldsOf = (item?: Item): Item['providerData'] =>
    Object.fromEntries(Object.entries(item?.providerData ?? {}).filter(([name]) => CHAT_FIELDS.includes(name)));
  const sourceOf = (item: Item): Item | undefined =>
    item.type === 'function_call'
      ? reply.items.find((other) => other.type === 'function_call' && other.callId === item.callId)
      : reply.items.find(isAssistantMessage);
  return bare(reply, to).map((item) => ({ ...item, providerData: fieldsOf(sourceOf(item)) }));
}
