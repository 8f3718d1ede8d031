import { ClientError } from './error.js';

/** A function is called before every request and every handshake, so it should cache a token until that expires. */
export type TokenSource = string | (() => string | Promise<string>);

/** A function that throws counts as a passing failure, since it usually asks another server. */
export async function tokenFrom(source: TokenSource): Promise<string> {
  try {
    return typeof source === 'string' ? source : await source();
  } catch (cause) {
    throw new ClientError('network', 'No token could be obtained.', {}, { cause });
  }
}
