import type OpenAI from 'openai';
import type { ChatCompletionChunk, ChatCompletionCreateParams } from 'openai/resources/chat/completions';
import { isObject } from '@app/protocol';
import { isAssistantMessage, type Item } from '../sdk/items.js';

type CallDelta = ChatCompletionChunk.Choice.Delta.ToolCall & { extra_content?: unknown };

interface CallSoFar {
  sentIndex: number | undefined;
  id: string | undefined;
  name: string;
  arguments: string;
  extra?: unknown;
}

export function isChatChunk(event: unknown): event is ChatCompletionChunk {
  return isObject(event) && Array.isArray(event.choices);
}

function startsAnother({ id, function: { name, arguments: text = '' } = {} }: CallDelta, current: CallSoFar): boolean {
  if (id && current.id && id !== current.id) return true;
  const opensObject = text.trimStart().startsWith('{');
  if (!name || !current.name) return false;
  // Some providers repeat the name in every piece of one call.
  return name !== current.name || (opensObject && isComplete(current.arguments));
}

function isComplete(json: string): boolean {
  try {
    JSON.parse(json);
    return true;
  } catch {
    return false;
  }
}

/**
 * Watches the raw chunks of one Chat Completions stream. The SDK shows us each chunk before it reads it, so a repair
 * made here is what it sees. Also keeps the fields that the SDK drops and providers want back.
 */
export class ChatStream {
  finishReason: string | undefined;
  private reasoning = '';
  private readonly calls: CallSoFar[] = [];

  read(chunk: ChatCompletionChunk): void {
    const [choice] = chunk.choices;
    if (!choice) return;
    choice.index ??= 0;
    this.finishReason = choice.finish_reason ?? this.finishReason;
    const reasoning: unknown = Reflect.get(choice.delta ?? {}, 'reasoning_content');
    if (typeof reasoning === 'string') this.reasoning += reasoning;
    for (const delta of choice.delta?.tool_calls ?? []) this.place(delta);
  }

  /** Puts the kept fields where the SDK will send them back from. */
  restore(output: Item[]): void {
    const calls = output.filter((item) => item.type === 'function_call');
    for (const [index, call] of calls.entries()) {
      const extra = this.calls[index]?.extra;
      if (extra !== undefined) call.providerData = { ...call.providerData, extra_content: extra };
    }
    const carrier = calls[0] ?? output.find(isAssistantMessage);
    if (carrier && this.reasoning)
      carrier.providerData = { ...carrier.providerData, reasoning_content: this.reasoning };
  }

  /** Gives each call an index of its own. Some providers send none, or the same one for all. */
  private place(delta: CallDelta): void {
    delta.function ??= {};
    const sent: unknown = delta.function.arguments ?? '';
    delta.function.arguments = typeof sent === 'string' ? sent : JSON.stringify(sent);
    const sentIndex: number | undefined = delta.index ?? undefined;
    const sameIndex = this.calls.filter((call) => sentIndex === undefined || call.sentIndex === sentIndex);
    let call = sameIndex.findLast(({ id }) => delta.id && id === delta.id) ?? sameIndex.at(-1);
    if (!call || startsAnother(delta, call)) {
      call = { sentIndex, id: undefined, name: '', arguments: '' };
      this.calls.push(call);
    }
    delta.index = this.calls.indexOf(call);
    if (delta.function.name === call.name) delta.function.name = '';
    call.id ||= delta.id;
    call.name += delta.function.name ?? '';
    call.arguments += delta.function.arguments;
    call.extra = delta.extra_content ?? call.extra;
  }
}

/** The SDK copies a call's extra fields to both the call and its message. Each belongs on only one of them. */
export function tidyReasoningFields(client: OpenAI): OpenAI {
  const { completions } = client.chat;
  const create = completions.create.bind(completions);
  Object.assign(completions, {
    create(body: ChatCompletionCreateParams, options?: OpenAI.RequestOptions) {
      for (const message of body.messages) {
        if (message.role !== 'assistant' || !message.tool_calls) continue;
        Reflect.deleteProperty(message, 'extra_content');
        for (const call of message.tool_calls) Reflect.deleteProperty(call, 'reasoning_content');
      }
      return create(body, options);
    },
  });
  return client;
}
