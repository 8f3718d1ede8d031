import { randomBytes, scrypt, timingSafeEqual } from 'node:crypto';

/** One of OWASP's settings for scrypt. It takes 32 MiB a hash. A hash names its own, so these can be raised. */
const COST = [2 ** 15, 8, 3];
const KEY_BYTES = 32;

function derive(password: string, salt: string, [N = 0, r = 0, p]: number[]): Promise<Buffer> {
  return new Promise((resolve, reject) =>
    scrypt(password.normalize('NFKC'), salt, KEY_BYTES, { N, r, p, maxmem: 256 * N * r }, (error, key) =>
      error ? reject(error) : resolve(key),
    ),
  );
}

export async function hashPassword(password: string): Promise<string> {
  const salt = randomBytes(16).toString('base64url');
  return ['scrypt', COST.join(','), salt, (await derive(password, salt, COST)).toString('base64url')].join('$');
}

/** Takes as long without a hash as with one, so that the time does not tell who has an account. */
export async function isPassword(password: string, hash: string | null | undefined): Promise<boolean> {
  const [, cost = COST.join(','), salt = '', key] = hash?.split('$') ?? [];
  const derived = await derive(password, salt, cost.split(',').map(Number));
  return key !== undefined && timingSafeEqual(derived, Buffer.from(key, 'base64url'));
}
