import type { CSRF_HEADER, Problem } from '@app/protocol';
import { ClientError, type ErrorCode, unreachable } from '../error.js';
import { type TokenSource, withToken } from '../token.js';

export type Query = Record<string, string | number | boolean | string[] | undefined>;
type Method = 'GET' | 'POST' | 'PUT' | 'PATCH' | 'DELETE';

/** Without one, a connection that died silently would hold a request for ever. */
const TIMEOUT_MS = 90_000;

// Spelled out, since importing the value would bring the protocol's schemas into the bundle.
const CSRF: typeof CSRF_HEADER = 'x-countersign-csrf';

export function withQuery(path: string, query: Query): string {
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
  const { code, detail, field } = (await response.json()) as Problem;
  const retryAfterSeconds = Number(headers.get('retry-after')) || undefined;
  return new ClientError(code as ErrorCode, detail, { field, retryAfterSeconds });
}

/** Signed requests. Whatever goes wrong is thrown as a `ClientError`. */
export class Http {
  constructor(
    private readonly url: string,
    private readonly token: TokenSource | undefined,
    private readonly signal?: AbortSignal,
  ) {}

  get<Reply>(path: string, query: Query = {}): Promise<Reply> {
    return this.send('GET', withQuery(path, query));
  }

  send<Reply>(method: Method, path: string, body?: object): Promise<Reply> {
    const request = { method, body: body && JSON.stringify(body), signal: AbortSignal.timeout(TIMEOUT_MS) };
    return this.fetch(path, request, async (reply) => (reply.status === 204 ? undefined : await reply.json()) as Reply);
  }

  download(path: string, query: Query): Promise<Blob> {
    return this.fetch(withQuery(path, query), {}, (reply) => reply.blob());
  }

  private requireOpen(): void {
    if (this.signal?.aborted) throw new ClientError('closed', 'The sign-in ended before the server had answered.');
  }

  private fetch<Reply>(
    path: string,
    request: RequestInit,
    read: (response: Response) => Promise<Reply>,
  ): Promise<Reply> {
    const attempt = async (proof: Record<string, string>): Promise<Reply> => {
      const headers = request.body ? { ...proof, 'content-type': 'application/json' } : proof;
      try {
        this.requireOpen();
        const response = await fetch(this.url + path, { ...request, headers });
        if (!response.ok) throw await errorOf(response);
        const reply = await read(response);
        this.requireOpen();
        return reply;
      } catch (error) {
        throw error instanceof ClientError ? error : unreachable(error);
      }
    };
    if (!this.token) return attempt({ [CSRF]: '1' });
    return withToken(this.token, (token) => attempt({ authorization: `Bearer ${token}` }));
  }
}
