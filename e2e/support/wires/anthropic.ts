import { newId, type Outline, type Reply, signatureOf, unpairedIn, USAGE, type Wire } from '../model-wire.js';
import { wordsOf, written } from '../model-wire.js';

/* Anthropic's Messages API. The model thinks before each reply, and signs that over all that came before. */

interface Block {
  type: string;
  id?: string;
  tool_use_id?: string;
  text?: string;
  signature?: string;
}

export interface AnthropicRequest {
  model: string;
  system?: unknown;
  tools?: unknown[];
  messages: { role: string; content: Block[] }[];
}

const signatureAt = ({ system, tools, messages }: AnthropicRequest, end: number): string =>
  signatureOf(system, tools, messages.slice(0, end));

function outlineOf({ messages }: AnthropicRequest): Outline {
  return messages.flatMap(({ role, content }) =>
    content.flatMap(({ type, id = '', tool_use_id: answered = '' }): Outline => {
      if (type === 'tool_use') return [['call', id]];
      return type === 'tool_result' ? [['result', answered]] : role === 'user' ? [['other', '']] : [];
    }),
  );
}

function faultIn(request: AnthropicRequest): string | undefined {
  const order = request.messages.map(({ role }) => role.charAt(0)).join('');
  if (!/^u(au)*$/.test(order)) return `The conversation must alternate, and end with a user message: ${order}.`;
  for (const [index, { content }] of request.messages.entries()) {
    if (content.length === 0 || content.some(({ type, text }) => type === 'text' && !text?.trim()))
      return `messages.${index}: text content blocks must be non-empty.`;
    if (content.some(({ type, signature }) => type === 'thinking' && signature !== signatureAt(request, index)))
      return `messages.${index}: Invalid \`signature\` in \`thinking\` block. It is bound to a different conversation.`;
    if (content.at(-1)?.type === 'thinking') return `messages.${index}: The final block cannot be \`thinking\`.`;
  }
  return unpairedIn(outlineOf(request));
}

function eventsOf(
  { text, calls = [], ending = calls.length > 0 ? 'tool_use' : 'end_turn' }: Reply,
  request: AnthropicRequest,
): object[] {
  const signature = signatureAt(request, request.messages.length);
  const thinking = [
    { type: 'thinking_delta', thinking: 'Let me see.' },
    { type: 'signature_delta', signature },
  ];
  const blocks = [
    { start: { type: 'thinking', thinking: '' }, deltas: thinking },
    ...(text
      ? [
          {
            start: { type: 'text', text: '' },
            deltas: wordsOf(text).map((word) => ({ type: 'text_delta', text: word })),
          },
        ]
      : []),
    ...calls.map(({ name, args, id = newId('toolu') }) => ({
      start: { type: 'tool_use', id, name, input: {} },
      deltas: [{ type: 'input_json_delta', partial_json: written(args) }],
    })),
  ];
  const usage = { input_tokens: USAGE.input - 30, cache_read_input_tokens: 30, output_tokens: 1 };
  const closing = [
    { type: 'message_delta', delta: { stop_reason: ending }, usage: { output_tokens: USAGE.output } },
    { type: 'message_stop' },
  ];
  return [
    { type: 'message_start', message: { id: newId('msg'), model: request.model, role: 'assistant', usage } },
    ...blocks.flatMap(({ start, deltas }, index) => [
      { type: 'content_block_start', index, content_block: start },
      ...deltas.map((delta) => ({ type: 'content_block_delta', index, delta })),
      { type: 'content_block_stop', index },
    ]),
    ...(ending === null ? [] : closing),
  ];
}

export const anthropic: Wire<AnthropicRequest> = { faultIn, eventsOf };
