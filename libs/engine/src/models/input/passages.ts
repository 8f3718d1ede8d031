import type { protocol } from '@openai/agents';
import { isAssistantMessage, isUserItem, type Item } from '../../sdk/items.js';
import { wireIdOf } from './call-ids.js';
import { type Origin, originOf, withoutOrigin } from './origin.js';

export type Result = protocol.FunctionCallResultItem;

/** What a model, or a workflow in its place, said and called at one step. */
export interface Reply {
  type: 'reply';
  items: Item[];
  /** One for each call among `items`, in their order. */
  results: Result[];
  /** Missing if no model made it, or if it was stored in format 1. */
  origin?: Origin;
}

/** An `aside` takes no turn: a provider's own compaction, or a system message that a builder's filter added. */
export type Passage = Reply | { type: 'user'; item: protocol.UserMessageItem } | { type: 'aside'; item: Item };

function isPartOfReply(item: Item): boolean {
  if (item.type === 'compaction') return false;
  const isOutput = ['function_call', 'reasoning', 'hosted_tool_call'].includes(item.type ?? '');
  return isOutput || isAssistantMessage(item) || originOf(item) !== undefined;
}

/** The result of each call that has one, by the call's index. */
function resultsByCall(history: Item[]): Map<number, Result> {
  const open = new Map<string, number>();
  const results = new Map<number, Result>();
  for (const [index, item] of history.entries()) {
    if (item.type === 'function_call') open.set(item.callId, index);
    if (item.type !== 'function_call_result') continue;
    const call = open.get(item.callId);
    if (call !== undefined) results.set(call, item);
    open.delete(item.callId);
  }
  return results;
}

/**
 * A history in the pieces that take turns. Every call has its result and an id of its own that any provider takes. A
 * call or a result that a builder's filter left without the other is dropped.
 */
export function passagesOf(history: Item[]): Passage[] {
  const results = resultsByCall(history);
  const ids = new Set<string>();
  const passages: Passage[] = [];
  let reply: Reply | undefined;
  for (const [index, item] of history.entries()) {
    if (item.type === 'compaction') passages.push({ type: 'aside', item: withoutOrigin(item) });
    else if (isUserItem(item) || !isPartOfReply(item)) {
      reply = undefined;
      if (isUserItem(item)) passages.push({ type: 'user', item });
      else if (item.type !== 'function_call_result') passages.push({ type: 'aside', item });
    } else {
      const origin = originOf(item);
      if (!reply || reply.origin?.reply !== origin?.reply)
        passages.push((reply = { type: 'reply', items: [], results: [], origin }));
      const result = results.get(index);
      if (item.type !== 'function_call') reply.items.push(withoutOrigin(item));
      else if (result) {
        let callId = wireIdOf(item.callId);
        while (ids.has(callId)) callId = wireIdOf(`${callId}+`);
        ids.add(callId);
        reply.items.push(withoutOrigin({ ...item, callId }));
        reply.results.push({ ...result, callId });
      }
    }
  }
  return passages;
}
