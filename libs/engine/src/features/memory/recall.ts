import type { LongTermSettings } from '@app/config';
import type { JsonObject, Memory } from '@app/protocol';
import type { Draft, Owner } from '@app/store';
import type { CallbackContext } from '../../runtime/callback-context.js';

/** The constant of reciprocal rank fusion, as its authors chose it. */
const FUSION = 60;
const CANDIDATES = 50;
const EMBEDDED_AT_ONCE = 100;
const MAX_QUERY_LENGTH = 2000;

function fuse(rankings: string[][]): string[] {
  const scores = new Map<string, number>();
  for (const ranking of rankings) {
    for (const [rank, id] of ranking.entries()) scores.set(id, (scores.get(id) ?? 0) + 1 / (FUSION + rank + 1));
  }
  return [...scores].toSorted(([, one], [, other]) => other - one).map(([id]) => id);
}

/** Memories are embedded when they are first searched, so a new model, or one that was down, needs no job to catch up. */
async function byMeaning(
  callbacks: CallbackContext,
  owner: Owner,
  { embeddings }: LongTermSettings,
  query: string,
): Promise<string[]> {
  if (!embeddings) return [];
  const { store, effects, log } = callbacks.runtime;
  const { model, minSimilarity } = embeddings;
  const some = await store.memories.leastEmbedded(owner, model, EMBEDDED_AT_ONCE);
  if (some.length === 0) return [];
  const missing = some.filter(({ isDone }) => !isDone);
  const vectors = await effects.models.embed([query, ...missing.map(({ text }) => text)]).catch((error: unknown) => {
    log.warn({ err: error, sessionId: callbacks.state.session.id }, 'Embedding failed, so recall goes by words alone.');
    return [];
  });
  for (const [index, { id }] of missing.entries()) {
    const vector = vectors[index + 1];
    if (vector) await store.memories.setEmbedding(id, model, vector);
  }
  return vectors[0] ? store.memories.nearest(owner, model, vectors[0], minSimilarity, CANDIDATES) : [];
}

/** The memories of the session's owner that fit a text, best first. */
export async function recall(
  callbacks: CallbackContext,
  settings: LongTermSettings,
  text: string,
  count: number,
): Promise<Memory[]> {
  const { memories } = callbacks.runtime.store;
  const owner = callbacks.state.session;
  const query = Array.from(text).slice(0, MAX_QUERY_LENGTH).join('');
  const rankings = await Promise.all([
    memories.matchingWords(owner, settings.language, query, CANDIDATES),
    byMeaning(callbacks, owner, settings, query),
  ]);
  const ids = fuse(rankings).slice(0, count);
  return ids.length > 0 ? memories.pick(owner, ids) : [];
}

export const FORGOTTEN = 'Forgotten.';

/** As a model is shown them. */
export function asData(memories: Memory[]): JsonObject[] {
  return memories.map(({ id, text, createdAt }) => ({ id, text, rememberedOn: createdAt.slice(0, 10) }));
}

/** An outsider's words are no safer for having been remembered. */
export function noteRecall(draft: Draft, memories: Memory[], callId?: string): void {
  if (memories.length === 0) return;
  draft.session.readUntrusted ||= memories.some(({ source }) => source.untrusted);
  draft.emit('memory.recalled', { memoryIds: memories.map(({ id }) => id), callId });
}
