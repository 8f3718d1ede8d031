import type { ChatCompletionChunk } from 'openai/resources/chat/completions';
import { isObject, type JsonObject, toJson } from '@app/protocol';
import { isAssistantMessage, type Item } from '../sdk/items.js';
import { ChatReasoning } from './chat-reasoning.js';
import { badEnding, ErrorInReply } from './endings.js';
import { hasLongNumber } from './rounded.js';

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
  isFinished = false;
  hasRounded = false;
  /** The first bad ending. A later `stop` does not undo it. */
  failure: Error | undefined;
  private readonly reasoning = new ChatReasoning();
  private readonly calls: CallSoFar[] = [];

  /** Returns how many characters the model wrote in this chunk. */
  read(chunk: ChatCompletionChunk): number {
    const [choice] = chunk.choices;
    if (!choice) return 0;
    choice.index ??= 0;
    const error: unknown = Reflect.get(choice, 'error');
    if (error) this.failure ??= new ErrorInReply(error);
    if (choice.finish_reason) {
      this.isFinished = true;
      this.failure ??= badEnding(String(choice.finish_reason));
    }
    const delta = (choice.delta ?? {}) as typeof choice.delta & JsonObject;
    this.reasoning.read(delta);
    const pieces = delta.tool_calls ?? [];
    for (const piece of pieces) this.place(piece);
    const written = [
      delta.content,
      delta.reasoning_content ?? delta.reasoning,
      ...pieces.map((one) => one.function?.arguments),
    ];
    return written.reduce((sum: number, text) => sum + (typeof text === 'string' ? text.length : 0), 0);
  }

  /** Puts the kept fields on the items, those of the message on its first call if it has one. */
  restore(output: Item[]): void {
    const calls = output.filter((item) => item.type === 'function_call');
    for (const [index, call] of calls.entries()) {
      const extra = this.calls[index]?.extra;
      if (extra !== undefined) call.providerData = { ...call.providerData, extra_content: toJson(extra) };
    }
    const carrier = calls[0] ?? output.find(isAssistantMessage);
    const fields = toJson(this.reasoning.fields()) as JsonObject;
    if (carrier && Object.keys(fields).length > 0) carrier.providerData = { ...carrier.providerData, ...fields };
  }

  /** Gives each call an index of its own. Some providers send none, or the same one for all. */
  private place(delta: CallDelta): void {
    delta.function ??= {};
    const sent: unknown = delta.function.arguments ?? '';
    this.hasRounded ||= hasLongNumber(sent);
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
