import { createHash } from 'node:crypto';
import { v7 } from 'uuid';

type Prefix = 'ses' | 'run' | 'cost' | 'msg' | 'call' | 'apr' | 'dlv' | 'usr' | 'key' | 'stu' | 'file';

/** Ids sort by the time they were made, so an id is also a list's cursor. At most 37 characters: providers allow 40. */
export function newId(prefix: Prefix): string {
  return `${prefix}_${v7().replaceAll('-', '')}`;
}

/** Sorts after every id that was made before this time, and before all the others. */
export function firstIdAt(prefix: Prefix, ms: number): string {
  return `${prefix}_${Math.max(0, ms).toString(16).padStart(12, '0')}`;
}

/** The same parts always give the same id, which turns "only once" into a primary key. */
export function derivedId(prefix: Prefix, ...parts: string[]): string {
  return `${prefix}_${createHash('sha256').update(JSON.stringify(parts)).digest('hex').slice(0, 32)}`;
}

export function isId(candidate: string): boolean {
  return /^[a-z]+_[0-9a-f]{32}$/.test(candidate);
}
