import type { JsonObject } from '@app/protocol';

/**
 * Whether a conversation is about what the host's page shows. Only the keys that both have are compared, since the
 * config's `sessionInput` may add some and drop others. Undefined when they have none in common.
 */
export function isSameInput(ofPage: JsonObject = {}, ofSession: JsonObject = {}): boolean | undefined {
  const shared = Object.keys(ofPage).filter((key) => Object.hasOwn(ofSession, key));
  if (shared.length === 0) return undefined;
  return shared.every((key) => isEqual(ofPage[key], ofSession[key]));
}

/** The database does not keep the order of keys. */
function isEqual(one: unknown, other: unknown): boolean {
  if (typeof one !== 'object' || typeof other !== 'object' || !one || !other) return one === other;
  const [ones, others] = [Object.entries(one), new Map(Object.entries(other))];
  return ones.length === others.size && ones.every(([key, value]) => isEqual(value, others.get(key)));
}
