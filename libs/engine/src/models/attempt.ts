import type { Model, ModelRequest } from '@openai/agents';
import { isAdapter } from '../sdk/adapter.js';
import type { Item } from '../sdk/items.js';
import { overhearing } from '../sdk/response-body.js';
import { StrayError, tracedSignal, unlessStray } from '../base/stray-errors.js';
import { ReplyReader } from './reply-reader.js';
import type { Bill } from './usage.js';

export interface AttemptOptions {
  signal: AbortSignal;
  stallAfter: number;
  onText?: (text: string) => void;
}

export type Attempt = { bill: Bill } & ({ output: Item[] } | { failure: unknown });

/** A gateway can send keep-alives for a model that will never answer. */
const LONGEST_THOUGHT_MS = 1_800_000;

function asSent(model: Model, request: ModelRequest, signal: AbortSignal): ModelRequest {
  const { modelSettings } = request;
  // The ai-sdk drops a provider's pings unless it is asked for every chunk.
  const providerData = { includeRawChunks: true, ...modelSettings.providerData };
  // Turns off the retries of a client that came from the builder.
  const _internal = { ...Reflect.get(request, '_internal'), runnerManagedRetry: true };
  const sent = {
    ...request,
    ...(isAdapter(model) && { modelSettings: { ...modelSettings, providerData } }),
    _internal,
    signal,
  };
  return sent;
}

/** One streamed request. It ends when told to, or when it stalls, even if the `Model` ignores its signal. */
export async function attempt(
  model: Model,
  request: ModelRequest,
  { signal, stallAfter, onText }: AttemptOptions,
): Promise<Attempt> {
  signal.throwIfAborted();
  const own = new AbortController();
  const aborted = new Promise<never>((_resolve, reject) =>
    own.signal.addEventListener('abort', () => reject(own.signal.reason)),
  );
  const forward = (): void => own.abort(signal.reason);
  const abortAfter = (ms: number, cause: string): NodeJS.Timeout =>
    setTimeout(() => own.abort(new Error(`${cause} ${ms / 1000} s.`)), ms);
  const { timeoutMs } = request.modelSettings;
  const stall = abortAfter(stallAfter, 'The model sent nothing for');
  const thought = abortAfter(Math.max(stallAfter + 1, LONGEST_THOUGHT_MS), 'The model sent only keep-alives for');
  const deadline = timeoutMs ? abortAfter(timeoutMs, 'The model took longer than') : undefined;
  signal.addEventListener('abort', forward);

  const reader = new ReplyReader();
  const onBytes = (bytes: Uint8Array): void => {
    stall.refresh();
    reader.overhear(bytes);
  };
  const read = async (): Promise<Item[]> => {
    for await (const event of model.getStreamedResponse(asSent(model, request, tracedSignal(own.signal)))) {
      own.signal.throwIfAborted();
      stall.refresh();
      if (event.type !== 'model' || event.event?.type !== 'raw') thought.refresh();
      reader.read(event);
      if (event.type === 'output_text_delta' && event.delta && !reader.failure) onText?.(event.delta);
    }
    return reader.output();
  };
  try {
    const output = await Promise.race([aborted, unlessStray('The model', () => overhearing(onBytes, read))]);
    return { output, bill: reader.bill(request) };
  } catch (error) {
    if (error instanceof StrayError) own.abort(error);
    return { failure: reader.failure ?? error, bill: reader.bill(request) };
  } finally {
    for (const timer of [stall, thought, deadline]) clearTimeout(timer);
    signal.removeEventListener('abort', forward);
  }
}
