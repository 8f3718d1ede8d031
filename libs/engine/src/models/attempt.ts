import { ModelBehaviorError, type ModelRequest, type protocol } from '@openai/agents';
import type { Model } from '@openai/agents';
import { isObject, toJson } from '@app/protocol';
import type { Item } from '../sdk/items.js';
import { ChatStream, isChatChunk } from './chat-quirks.js';

export interface Completion {
  output: Item[];
  inputTokens: number;
  outputTokens: number;
}

export interface AttemptOptions {
  signal: AbortSignal;
  stallAfter: number;
  onText?: (text: string) => void;
}

const truncated = (): Error => new ModelBehaviorError('The reply was cut short by its token limit. Raise maxTokens.');

/** What a Responses API event, or a part of an ai-sdk stream, says about a reply that did not end well. */
function failureIn(raw: unknown): Error | undefined {
  if (!isObject(raw)) return undefined;
  const reason = isObject(raw.finishReason) ? raw.finishReason.unified : raw.finishReason;
  if (raw.type === 'response.incomplete' || (raw.type === 'finish' && reason === 'length')) return truncated();
  return raw.type === 'response.failed' ? new Error('The provider reported a failed response.') : undefined;
}

async function readStream(
  stream: AsyncIterable<protocol.StreamEvent>,
  onEvent: (text?: string) => void,
): Promise<Completion> {
  let chat: ChatStream | undefined;
  let response: protocol.StreamEventResponseCompleted['response'] | undefined;
  for await (const event of stream) {
    onEvent(event.type === 'output_text_delta' ? event.delta : undefined);
    if (event.type === 'response_done') response = event.response;
    if (event.type !== 'model') continue;
    if (isChatChunk(event.event)) (chat ??= new ChatStream()).read(event.event);
    const failure = failureIn(event.event);
    if (failure) throw failure;
  }
  // The SDK takes a Chat Completions stream for complete however it ends, even before its first chunk.
  const isEmpty = !chat && response?.output.length === 0 && response.id === 'FAKE_ID';
  if (!response || isEmpty || (chat && !chat.finishReason)) throw new Error('The stream ended before the reply did.');
  if (chat?.finishReason === 'length') throw truncated();
  const output = toJson(response.output) as Item[];
  chat?.restore(output);
  const count = (tokens: unknown): number => (typeof tokens === 'number' && tokens > 0 && tokens < 1e12 ? tokens : 0);
  return { output, inputTokens: count(response.usage?.inputTokens), outputTokens: count(response.usage?.outputTokens) };
}

/** One streamed request. It ends when told to, or when it stalls, even if the `Model` ignores its signal. */
export async function attempt(
  model: Model,
  request: ModelRequest,
  { signal, stallAfter, onText }: AttemptOptions,
): Promise<Completion> {
  signal.throwIfAborted();
  const own = new AbortController();
  const aborted = new Promise<never>((_resolve, reject) =>
    own.signal.addEventListener('abort', () => reject(own.signal.reason)),
  );
  const forward = (): void => own.abort(signal.reason);
  const abortAfter = (ms: number, cause: string) =>
    setTimeout(() => own.abort(new Error(`${cause} ${ms / 1000} s.`)), ms);
  const { timeoutMs } = request.modelSettings;
  const stall = abortAfter(stallAfter, 'The model sent nothing for');
  const deadline = timeoutMs ? abortAfter(timeoutMs, 'The model took longer than') : undefined;
  signal.addEventListener('abort', forward);
  try {
    const reading = readStream(model.getStreamedResponse({ ...request, signal: own.signal }), (text) => {
      own.signal.throwIfAborted();
      stall.refresh();
      if (text) onText?.(text);
    });
    return await Promise.race([aborted, reading]);
  } finally {
    clearTimeout(stall);
    clearTimeout(deadline);
    signal.removeEventListener('abort', forward);
  }
}
