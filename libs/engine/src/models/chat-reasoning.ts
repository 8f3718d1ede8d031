import { isObject, type JsonObject } from '@app/protocol';
import { THINKING_PARTS } from './input/chat-messages.js';

/** The field in which each type of `reasoning_details` has text that arrives in pieces. */
const STREAMED_FIELD: Record<string, string | undefined> = { 'reasoning.text': 'text', 'reasoning.summary': 'summary' };

const stringOf = (value: unknown): string => (typeof value === 'string' ? value : '');

function textOfParts(parts: unknown): string {
  const textOf = (part: unknown): string => stringOf(isObject(part) && part.type === 'text' ? part.text : part);
  return [parts].flat().map(textOf).join('');
}

/** Gathers the reasoning fields of one Chat Completions message, which the SDK drops and providers want back. */
export class ChatReasoning {
  private content: string | undefined;
  private details: unknown[] | undefined;
  private thinking = '';

  /** Also turns a `content` that is a list of parts into its text. */
  read(delta: JsonObject): void {
    const { content, reasoning_content: reasoning, reasoning_details: details } = delta;
    if (typeof reasoning === 'string') this.content = (this.content ?? '') + reasoning;
    if (Array.isArray(details)) this.addDetails(details);
    if (typeof content !== 'object' || content === null) return;
    for (const part of [content].flat<unknown[]>())
      if (isObject(part) && part.type === 'thinking') this.thinking += textOfParts(part.thinking);
    delta.content = textOfParts(content);
  }

  fields(): JsonObject {
    const { content, details, thinking } = this;
    return {
      ...(content !== undefined && { reasoning_content: content }),
      ...(details && { reasoning_details: details }),
      ...(thinking && { [THINKING_PARTS]: [{ type: 'thinking', thinking: [{ type: 'text', text: thinking }] }] }),
    };
  }

  /** The pieces of one block are joined, since a signature is over its whole text. */
  private addDetails(pieces: unknown[]): void {
    const details = (this.details ??= []);
    for (const piece of pieces) {
      const last = details.at(-1);
      const field = isObject(piece) ? STREAMED_FIELD[stringOf(piece.type)] : undefined;
      if (field && isObject(piece) && isObject(last) && continues(piece, last)) {
        const given = Object.entries(piece).filter(([, value]) => value !== null && value !== '');
        Object.assign(last, Object.fromEntries(given), { [field]: stringOf(last[field]) + stringOf(piece[field]) });
      } else details.push(isObject(piece) ? { ...piece } : piece);
    }
  }
}

function continues(piece: JsonObject, block: JsonObject): boolean {
  const isSameBlock = piece.type === block.type && piece.index === block.index;
  return isSameBlock && !block.signature && (!piece.id || !block.id || piece.id === block.id);
}
