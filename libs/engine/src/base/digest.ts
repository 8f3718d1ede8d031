import { createHash } from 'node:crypto';
import { stringify } from 'safe-stable-stringify';

/** Equal for equal JSON, whatever the order of its keys. */
export function digestOf(...parts: unknown[]): string {
  return createHash('sha256').update(stringify(parts)).digest('base64url');
}

export function isSameJson(one: unknown, other: unknown): boolean {
  return stringify([one]) === stringify([other]);
}

/** Equal for "the same call": the same tool and equal parsed arguments. */
export function fingerprintOf(tool: string, args: unknown): string {
  return digestOf(tool, args).slice(0, 22);
}
