import type { ArgumentsOf, CSRF_HEADER, Problem, ReplyOf, Route } from '@app/protocol';
import { ClientError, type ErrorCode, unreachable } from '../error.js';
import { type TokenSource, withToken } from '../token.js';
import { type OnProgress, upload } from './upload.js';

type Query = Record<string, string | number | boolean | string[] | undefined>;
type Send = (url: string, proof: Record<string, string>) => Promise<Response>;

/** Without one, a connection that died silently would hold a request for ever. */
const TIMEOUT_MS = 90_000;

// Spelled out, since importing the value would bring the protocol's schemas into the bundle.
const CSRF: typeof CSRF_HEADER = 'x-countersign-csrf';

function withQuery(path: string, query: Query): string {
  const search = new URLSearchParams();
  for (const [key, value = []] of Object.entries(query))
    for (const one of [value].flat()) search.append(key, String(one));
  return `${path}?${search.toString()}`.replace(/\?$/, '');
}

async function errorOf(response: Response): Promise<ClientError> {
  const { status, headers } = response;
  if (!headers.get('content-type')?.includes('application/problem+json')) {
    // A proxy answered in the server's place.
    const code = status >= 500 ? 'unavailable' : 'invalid';
    return new ClientError(code, `The server answered with status ${status}.`, { status });
  }
  const { code, detail, field, errors } = (await response.json()) as Problem;
  const retryAfterSeconds = Number(headers.get('retry-after')) || undefined;
  return new ClientError(code as ErrorCode, detail, { field, errors, retryAfterSeconds });
}

/** Signed requests. Whatever goes wrong is thrown as a `ClientError`. */
export class Http {
  constructor(
    private readonly url: string,
    private readonly token: TokenSource | undefined,
    private readonly cookie?: string,
    private readonly signal?: AbortSignal,
    private readonly timeoutMs = TIMEOUT_MS,
  ) {}

  call<Name extends Route>(route: Name, ...given: ArgumentsOf<Name>): Promise<ReplyOf<Name>> {
    const [method, template = ''] = route.split(' ');
    const rest: unknown[] = [...given];
    // Each value is one segment, whatever it holds.
    const path = template.replace(/:\w+/g, () => encodeURIComponent(String(rest.shift())));
    const [input = {}] = rest as [Query?];
    const hasBody = method !== 'GET' && method !== 'DELETE';
    const send: Send = (url, proof) =>
      fetch(url, {
        method,
        headers: hasBody ? { ...proof, 'content-type': 'application/json' } : proof,
        body: hasBody ? JSON.stringify(input) : undefined,
        signal: AbortSignal.timeout(this.timeoutMs),
      });
    const read = async (reply: Response) => (reply.status === 204 ? undefined : await reply.json()) as ReplyOf<Name>;
    return this.request(hasBody ? path : withQuery(path, input), send, read);
  }

  download(path: string, query: Query = {}): Promise<Blob> {
    const send: Send = (url, headers) => fetch(url, { headers });
    return this.request(withQuery(path, query), send, (reply) => reply.blob());
  }

  upload<Reply>(path: string, query: Query, body: Blob, onProgress?: OnProgress): Promise<Reply> {
    const type = { 'content-type': body.type || 'application/octet-stream' };
    const send: Send = (url, proof) =>
      upload(url, { headers: { ...proof, ...type }, body, onProgress, signal: this.signal });
    return this.request(withQuery(path, query), send, async (reply) => (await reply.json()) as Reply);
  }

  /** The same, but it gives up on a call sooner. For calls that are safe to repeat. */
  within(timeoutMs: number): Http {
    return new Http(this.url, this.token, this.cookie, this.signal, timeoutMs);
  }

  private requireOpen(): void {
    if (this.signal?.aborted) throw new ClientError('closed', 'The sign-in ended before the server had answered.');
  }

  private request<Reply>(path: string, send: Send, read: (response: Response) => Promise<Reply>): Promise<Reply> {
    const attempt = async (proof: Record<string, string>): Promise<Reply> => {
      try {
        this.requireOpen();
        const response = await send(this.url + path, proof);
        if (!response.ok) throw await errorOf(response);
        const reply = await read(response);
        this.requireOpen();
        return reply;
      } catch (error) {
        throw error instanceof ClientError ? error : unreachable(error);
      }
    };
    if (!this.token) return attempt({ [CSRF]: this.cookie ?? '1' });
    return withToken(this.token, (token) => attempt({ authorization: `Bearer ${token}` }));
  }
}
