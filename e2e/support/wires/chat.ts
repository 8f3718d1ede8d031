import { type ChatMessage, contentOf, type ModelRequest, newId, type Outline, type Reply } from '../model-wire.js';
import { signatureOf, unknownFieldIn, unpairedIn, USAGE, type Wire, wordsOf, written } from '../model-wire.js';

/*
 * Chat Completions. Every model is held to Mistral's rules, which are the strictest. One whose name starts with
 * `gemini`, `deepseek` or `anthropic/` (at OpenRouter) also thinks as that one does, and wants its thoughts back.
 */

const SIGNED = { google: { thought_signature: 'signed by Gemini' } };

const isGemini = ({ model }: ModelRequest): boolean => model.startsWith('gemini');
const isDeepSeek = ({ model }: ModelRequest): boolean => model.startsWith('deepseek');
const isClaude = ({ model }: ModelRequest): boolean => model.startsWith('anthropic/');

export function unpairedInChat({ messages }: ModelRequest): string | undefined {
  return unpairedIn(
    messages.flatMap(({ role, tool_call_id: answered = '', tool_calls: made = [] }): Outline =>
      role === 'tool'
        ? [['result', answered]]
        : [['other', ''], ...made.map(({ id }): ['call', string] => ['call', id])],
    ),
  );
}

function faultInOrder({ messages }: ModelRequest): string | undefined {
  const letterOf = ({ role, tool_calls: calls }: ChatMessage): string => (calls ? 'c' : role.charAt(0));
  const order = messages.map(letterOf).join('');
  return /^s?(u(ct+)*a)*u(ct+)*$/.test(order) ? undefined : `Conversation roles must alternate, but they are ${order}.`;
}

function faultInMessage(request: ModelRequest, message: ChatMessage): string | undefined {
  const { role, content, tool_calls: calls = [] } = message;
  const thoughts = isDeepSeek(request) ? ['reasoning_content'] : isClaude(request) ? ['reasoning_details'] : [];
  const parts = Array.isArray(content) && role === 'assistant' ? content : [];
  const badId = calls.find(({ id }) => !/^[A-Za-z0-9]{9}$/.test(id))?.id;
  if (badId) return `The call id "${badId}" must be 9 letters or digits.`;
  if (role === 'assistant' && calls.length === 0 && !contentOf(message).trim()) return 'An assistant message is empty.';
  return [
    unknownFieldIn(message, ['role', 'content', 'tool_calls', 'tool_call_id', ...thoughts]),
    ...parts.map((part) => unknownFieldIn(part, ['type', 'text', 'thinking'])),
    ...calls.map((call) =>
      unknownFieldIn(call, ['id', 'type', 'function', ...(isGemini(request) ? ['extra_content'] : [])]),
    ),
  ].find(Boolean);
}

const boundSignature = ({ tools, messages }: ModelRequest, end: number): string =>
  signatureOf(tools, messages.slice(0, end));

function faultInThoughts(request: ModelRequest): string | undefined {
  const { messages, tools } = request;
  const turn = messages.slice(messages.findLastIndex(({ role }) => role === 'user'));
  const isUnsigned = ({ tool_calls: calls }: ChatMessage): boolean =>
    calls !== undefined && JSON.stringify(calls[0]?.extra_content) !== JSON.stringify(SIGNED);
  const isMoved = ({ reasoning_details: details = [] }: ChatMessage, index: number): boolean =>
    details.some(({ text, signature }) => text !== 'Let me see.' || signature !== boundSignature(request, index));
  if (isGemini(request) && turn.some(isUnsigned)) return 'Function call is missing a thought_signature.';
  if (isDeepSeek(request) && tools && messages.some((one) => one.role === 'assistant' && !('reasoning_content' in one)))
    return 'The `reasoning_content` in the thinking mode must be passed back to the API.';
  return messages.some(isMoved) ? 'Invalid `signature` in `thinking` block.' : undefined;
}

export const chatChunk = (delta: object, finish: string | null = null): object => ({
  id: 'chatcmpl-fake',
  object: 'chat.completion.chunk',
  choices: [{ index: 0, delta, finish_reason: finish }],
});

function thoughtsFor(request: ModelRequest): object[] {
  const detail = (fields: object): object => ({
    reasoning_details: [{ type: 'reasoning.text', format: 'anthropic-claude-v1', index: 0, ...fields }],
  });
  if (isDeepSeek(request)) return wordsOf('Let me see.').map((text) => ({ reasoning_content: text }));
  if (!isClaude(request)) return [];
  const signature = boundSignature(request, request.messages.length);
  return [...wordsOf('Let me see.').map((text) => detail({ text })), detail({ signature })];
}

function eventsOf(
  { text, calls = [], ending = calls.length > 0 ? 'tool_calls' : 'stop' }: Reply,
  request: ModelRequest,
): object[] {
  const completionId = newId('chatcmpl');
  const toolCalls = calls.map(({ name, args, id = newId('call') }, index) => ({
    index,
    id,
    type: 'function',
    function: { name, arguments: written(args) },
    ...(isGemini(request) && index === 0 && { extra_content: SIGNED }),
  }));
  const usage = {
    prompt_tokens: USAGE.input,
    completion_tokens: USAGE.output,
    total_tokens: USAGE.input + USAGE.output,
  };
  return [
    ...thoughtsFor(request).map((delta) => chatChunk(delta)),
    ...wordsOf(text).map((content) => chatChunk({ role: 'assistant', content })),
    ...toolCalls.map((call) => chatChunk({ role: 'assistant', tool_calls: [call] })),
    ...(ending === null ? [] : [{ ...chatChunk({}, ending), usage }]),
  ].map((chunk) => ({ ...chunk, id: completionId }));
}

export const chat: Wire = {
  faultIn: (request) =>
    unpairedInChat(request) ??
    faultInOrder(request) ??
    request.messages.map((message) => faultInMessage(request, message)).find(Boolean) ??
    faultInThoughts(request),
  eventsOf,
};
