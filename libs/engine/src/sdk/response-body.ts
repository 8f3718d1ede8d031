import { AsyncLocalStorage } from 'node:async_hooks';
import OpenAI from 'openai';

type Listener = (bytes: Uint8Array) => void;
type Client = Pick<OpenAI, 'fetchWithTimeout'>;

const listeners = new AsyncLocalStorage<Listener>();
const tapped = new WeakSet<Client>();

function overheard(response: Response, listener: Listener): Response {
  if (!response.ok || !response.body) return response;
  const reader = response.body.getReader();
  // A pipe through a `TransformStream` would make two streams for each reply.
  const tap = new ReadableStream<Uint8Array>({
    async pull(controller) {
      const { done, value } = await reader.read();
      if (done) return controller.close();
      listener(value);
      controller.enqueue(value);
    },
    cancel: (reason) => reader.cancel(reason),
  });
  return Object.defineProperty(new Response(tap, response), 'url', { value: response.url });
}

/** For a client from another copy of the `openai` package. Requests made outside `overhearing` are left alone. */
export function tapClient(client: Client): void {
  if (tapped.has(client) || client instanceof OpenAI) return;
  tapped.add(client);
  const bareFetch = Reflect.get(client, 'fetchWithTimeout');
  client.fetchWithTimeout = async function (this: Client, ...args): Promise<Response> {
    const listener = listeners.getStore();
    const response = await Reflect.apply(bareFetch, this, args);
    return listener ? overheard(response, listener) : response;
  };
}

// On the class, because the client inside a builder's own `Model` is out of reach.
tapClient(OpenAI.prototype);

/** Shows `listener` the bodies that `openai` clients get for `work`, with what they drop: comments, and all but events. */
export function overhearing<Result>(listener: Listener, work: () => Result): Result {
  return listeners.run(listener, work);
}
