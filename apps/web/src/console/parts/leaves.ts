import { asLabel } from '@app/protocol';

export interface Leaf {
  /** As in a card's `sources`. */
  path: string;
  label: string;
  value: unknown;
}

export interface Change extends Leaf {
  before: unknown;
}

/** Every value that holds no other, including those that `sources` passes over, such as `true` and `[]`. */
export function leavesOf(value: unknown, keys: string[] = [], labels: string[] = []): Leaf[] {
  const entries = typeof value === 'object' ? Object.entries(value ?? {}) : [];
  if (entries.length > 0) {
    const labelOf = (key: string): string => (Array.isArray(value) ? String(Number(key) + 1) : asLabel(key));
    return entries.flatMap(([key, inner]) => leavesOf(inner, [...keys, key], [...labels, labelOf(key)]));
  }
  const isNothing = keys.length === 0 && (value === undefined || typeof value === 'object');
  return isNothing ? [] : [{ path: keys.join('.'), label: labels.join(' › ') || 'Value', value }];
}

export function changesBetween(earlier: unknown, later: unknown): Change[] {
  const byPath = (value: unknown): Map<string, Leaf> => new Map(leavesOf(value).map((leaf) => [leaf.path, leaf]));
  const [old, fresh] = [byPath(earlier), byPath(later)];
  return [...new Map([...old, ...fresh]).values()]
    .map((leaf) => ({ ...leaf, before: old.get(leaf.path)?.value, value: fresh.get(leaf.path)?.value }))
    .filter(({ before, value }) => JSON.stringify(before) !== JSON.stringify(value));
}
