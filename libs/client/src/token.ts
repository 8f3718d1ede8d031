import { ClientError } from './error.js';

/**
 * A function is called before every request and every handshake, so it should cache its token. `refused` is the token
 * that the server has just turned down: if that is still the cached one, get another.
 */
export type TokenSource = string | ((request: { refused?: string }) => string | Promise<string>);

/** A function that throws counts as a passing failure, since it usually asks another server. */
export async function tokenFrom(source: TokenSource, refused?: string): Promise<string> {
  try {
    return typeof source === 'string' ? source : await source({ refused });
  } catch (cause) {
    throw new ClientError('network', 'No token could be obtained.', {}, { cause });
  }
}

/** Repeats a request, once, if its token is refused and another can be had. A refused request has changed nothing. */
export async function withToken<Reply>(
  source: TokenSource,
  request: (token: string) => Promise<Reply>,
): Promise<Reply> {
  const token = await tokenFrom(source);
  try {
    return await request(token);
  } catch (error) {
    if (!(error instanceof ClientError && error.code === 'unauthenticated')) throw error;
    const fresh = await tokenFrom(source, token);
    if (fresh === token) throw error;
    return request(fresh);
  }
}
