import { randomBytes } from 'node:crypto';
import type { ServerResponse } from 'node:http';

export interface Reply {
  text?: string;
  /** A string for `args` is sent as it is. */
  calls?: { name: string; args: unknown; id?: string }[];
  /** Keeps the stream open, after its text, until this resolves. */
  heldUntil?: Promise<unknown>;
}

export interface ChatMessage {
  role: string;
  content: string | { text: string }[] | null;
  tool_call_id?: string;
  tool_calls?: { id: string; function: { name: string; arguments: string } }[];
}

export interface ModelRequest {
  model: string;
  /** Empty in a request to the Responses API, which has `input`. */
  messages: ChatMessage[];
  input?: { type?: string; call_id?: string }[];
  tools?: { function?: { name: string; description: string } }[];
  [field: string]: unknown;
}

export const USAGE = { input: 50, output: 5 };

export const contentOf = (message?: ChatMessage): string =>
  typeof message?.content === 'string' ? message.content : (message?.content ?? []).map(({ text }) => text).join('');

const newId = (prefix: string): string => `${prefix}_${randomBytes(8).toString('hex')}`;
const wordsOf = (text = ''): string[] => text.split(/(?<= )/).filter(Boolean);
const written = (args: unknown): string => (typeof args === 'string' ? args : JSON.stringify(args));

function outlineOf({ messages, input }: ModelRequest): [kind: 'call' | 'result' | 'other', id: string][] {
  if (input) {
    const kinds: Record<string, 'call' | 'result'> = { function_call: 'call', function_call_output: 'result' };
    return input.map(({ type = '', call_id: id = '' }) => [kinds[type] ?? 'other', id]);
  }
  return messages.flatMap(
    ({ role, tool_call_id: answered = '', tool_calls: made = [] }): ReturnType<typeof outlineOf> =>
      role === 'tool'
        ? [['result', answered]]
        : [['other', ''], ...made.map(({ id }): ['call', string] => ['call', id])],
  );
}

/** What breaks the rule that each call has an id of its own and is followed by its one result. */
export function faultIn(request: ModelRequest): string | undefined {
  const answered = new Map<string, boolean>();
  let waiting = 0;
  for (const [kind, id] of [...outlineOf(request), ['other', ''] as const]) {
    if (kind === 'other' && waiting > 0) return 'A call is not followed by its result.';
    if (kind === 'call' && (!id || answered.has(id))) return `The call id "${id}" is empty or used twice.`;
    if (kind === 'result' && answered.get(id) !== false) return `The result of "${id}" has no open call.`;
    if (kind === 'other') continue;
    answered.set(id, kind === 'result');
    waiting += kind === 'call' ? 1 : -1;
  }
  return undefined;
}

export const chatChunk = (delta: object, finish: string | null = null): object => ({
  id: 'chatcmpl-fake',
  object: 'chat.completion.chunk',
  choices: [{ index: 0, delta, finish_reason: finish }],
});

export function chatChunks({ text, calls = [] }: Reply): object[] {
  const completionId = newId('chatcmpl');
  const toolCalls = calls.map(({ name, args, id = newId('call') }, index) => ({
    index,
    id,
    type: 'function',
    function: { name, arguments: written(args) },
  }));
  const usage = {
    prompt_tokens: USAGE.input,
    completion_tokens: USAGE.output,
    total_tokens: USAGE.input + USAGE.output,
  };
  return [
    ...wordsOf(text).map((content) => chatChunk({ role: 'assistant', content })),
    ...toolCalls.map((call) => chatChunk({ role: 'assistant', tool_calls: [call] })),
    { ...chatChunk({}, calls.length > 0 ? 'tool_calls' : 'stop'), usage },
  ].map((chunk) => ({ ...chunk, id: completionId }));
}

export function responsesEvents({ text, calls = [] }: Reply): object[] {
  const id = newId('resp');
  const message = {
    type: 'message',
    id: newId('msg'),
    role: 'assistant',
    status: 'completed',
    content: [{ type: 'output_text', text, annotations: [] }],
  };
  const functionCalls = calls.map(({ name, args, id: callId = newId('call') }) => ({
    type: 'function_call',
    id: newId('fc'),
    call_id: callId,
    name,
    arguments: written(args),
    status: 'completed',
  }));
  const usage = { input_tokens: USAGE.input, output_tokens: USAGE.output, total_tokens: USAGE.input + USAGE.output };
  return [
    { type: 'response.created', response: { id, status: 'in_progress', output: [] } },
    ...wordsOf(text).map((delta) => ({
      type: 'response.output_text.delta',
      item_id: message.id,
      output_index: 0,
      content_index: 0,
      delta,
    })),
    {
      type: 'response.completed',
      response: { id, status: 'completed', output: [...(text ? [message] : []), ...functionCalls], usage },
    },
  ];
}

/** Sends server-sent events. The last one waits for `heldUntil`. */
export async function sendEvents(
  response: ServerResponse,
  events: object[],
  heldUntil?: Promise<unknown>,
): Promise<void> {
  const lines = events.map((event) => `data: ${JSON.stringify(event)}\n\n`);
  response.writeHead(200, { 'content-type': 'text/event-stream' });
  for (const line of lines.slice(0, -1)) response.write(line);
  await heldUntil;
  response.end(lines.at(-1));
}
