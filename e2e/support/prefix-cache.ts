import { type ChatMessage, contentOf, type ModelRequest, signatureOf } from './model-wire.js';

/** Bytes of one request's text. */
export interface Reading {
  sent: number;
  /** The longest start that an earlier request had too. */
  served: number;
  /** All that an earlier request had, in any place. No prefix cache can serve more. */
  repeated: number;
}

/** Without the JSON around it and the call ids, whose size depends on the client and not on what the model reads. */
function textOf(message: ChatMessage): string {
  const calls = (message.tool_calls ?? []).map((call) => call.function.name + call.function.arguments);
  return [message.role, contentOf(message), ...calls].join('');
}

/** Reads Chat Completions requests as a cache that never forgets: the tools first, and then whole messages. */
export class PrefixCache {
  private readonly prefixes = new Set<string>();
  private readonly blocks = new Set<string>();

  read({ model, tools = [], messages }: ModelRequest): Reading {
    const reading = { sent: 0, served: 0, repeated: 0 };
    const blocks = [
      ...tools.map((tool) => ({ block: JSON.stringify(tool), text: JSON.stringify(tool) })),
      ...messages.map((message) => ({ block: JSON.stringify(message), text: textOf(message) })),
    ];
    let prefix = model;
    for (const { block, text } of blocks) {
      const bytes = Buffer.byteLength(text);
      prefix = signatureOf(prefix, block);
      reading.sent += bytes;
      if (this.prefixes.has(prefix)) reading.served += bytes;
      if (this.blocks.has(block)) reading.repeated += bytes;
      this.prefixes.add(prefix);
    }
    for (const { block } of blocks) this.blocks.add(block);
    return reading;
  }
}
