import { type Agent, type AgentInputItem, type protocol, RunHandoffCallItem } from '@openai/agents';
import { RunCompactionItem, RunHandoffOutputItem, RunInputItem, type RunItem } from '@openai/agents';
import { RunMessageOutputItem, RunReasoningItem, RunToolCallItem, RunToolCallOutputItem } from '@openai/agents';
import { isObject } from '@app/protocol';
import type { ItemKind } from '@app/store';
import { dropOrphanCalls } from './internals.js';

export type Item = AgentInputItem;

export const userItem = (text: string): protocol.UserMessageItem => ({ type: 'message', role: 'user', content: text });

export const assistantItem = (text: string): Item => ({
  type: 'message',
  role: 'assistant',
  status: 'completed',
  content: [{ type: 'output_text', text }],
});

export const callItem = (callId: string, name: string, text: string): protocol.FunctionCallItem => ({
  type: 'function_call',
  callId,
  name,
  arguments: text,
  status: 'completed',
});

export function isUserItem(item: Item): item is protocol.UserMessageItem {
  return 'role' in item && item.role === 'user';
}

export function isAssistantMessage(item: Item): item is protocol.AssistantMessageItem {
  return 'role' in item && item.role === 'assistant';
}

export function textOf(message: protocol.AssistantMessageItem): string {
  // A builder's filter can give a plain string, which the SDK's Chat Completions model takes.
  if (typeof message.content === 'string') return message.content;
  return message.content.map((part) => (part.type === 'output_text' ? part.text : '')).join('');
}

/** The words in a message or a result. A picture or a file shows as its type. */
export function plainTextOf(item: Item): string {
  const content: unknown = 'output' in item ? item.output : 'content' in item ? item.content : [];
  const wordsOf = (part: unknown): string =>
    !isObject(part) ? String(part) : typeof part.text === 'string' ? part.text : `[${String(part.type)}]`;
  return [content ?? []].flat().map(wordsOf).join('\n');
}

export function refusalIn(items: Item[]): string | undefined {
  const parts = items.filter(isAssistantMessage).flatMap((message) => message.content);
  return parts.find((part) => part.type === 'refusal')?.refusal;
}

/** Drops calls without a result and results without a call, which a builder's filter can leave behind. */
export function wellFormed(items: Item[]): Item[] {
  const open = new Set<string>();
  return dropOrphanCalls(
    items.filter((item) => {
      if (item.type === 'function_call') open.add(item.callId);
      return item.type !== 'function_call_result' || open.delete(item.callId);
    }),
  );
}

function outputOf({ output }: protocol.FunctionCallResultItem): unknown {
  return typeof output === 'object' && 'text' in output ? output.text : output;
}

/** The wrapper in which the SDK would hand this item to a builder's callback. */
export function toRunItem(item: Item, kind: ItemKind, agent: Agent, target = agent): RunItem {
  if (kind === 'input' || kind === 'record') return new RunInputItem(item, agent);
  if (isAssistantMessage(item)) return new RunMessageOutputItem(item, agent);
  if (item.type === 'reasoning') return new RunReasoningItem(item, agent);
  if (item.type === 'compaction') return new RunCompactionItem(item, agent);
  if (item.type === 'hosted_tool_call') return new RunToolCallItem(item, agent);
  if (item.type === 'function_call') {
    return kind === 'handoff' ? new RunHandoffCallItem(item, agent) : new RunToolCallItem(item, agent);
  }
  if (item.type !== 'function_call_result') return new RunInputItem(item, agent);
  return kind === 'handoff'
    ? new RunHandoffOutputItem(item, agent, target)
    : new RunToolCallOutputItem(item, agent, outputOf(item));
}

export function kindOf({ type }: RunItem): ItemKind {
  if (type === 'handoff_call_item' || type === 'handoff_output_item') return 'handoff';
  return type === 'input_item' ? 'input' : 'output';
}

/** The SDK's type for a default agent says that this is always false. */
export function hasTypedOutput(agent: { outputType: unknown }): boolean {
  return agent.outputType !== 'text';
}

/** An item as a line of JSON, for a model that reads a conversation and takes no part in it. */
export function materialOf(item: Item): string[] {
  if (item.type === 'function_call') return [JSON.stringify({ called: item.name, arguments: item.arguments })];
  if (item.type === 'function_call_result') return [JSON.stringify({ resultOf: item.name, text: plainTextOf(item) })];
  return 'role' in item ? [JSON.stringify({ [item.role]: plainTextOf(item) })] : [];
}
