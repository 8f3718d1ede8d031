import { z } from 'zod';
import { isObject, type Memory, parsedIfJson } from '@app/protocol';
import type { AgentContext } from '../../runtime/callback-context.js';
import { type Item, plainTextOf } from '../../sdk/items.js';
import { noticeIn, noticeItem } from '../../state/notice-items.js';
import type { Entry } from '../../state/transcript.js';
import { asData, FORGOTTEN } from './recall.js';

/* Recalled memories join the history once, so that later requests extend the one that first had them. */

const noticeSchema = z.object({ type: z.literal('memories'), memories: z.array(z.looseObject({ id: z.string() })) });

function memoriesIn({ item, kind }: Entry): z.infer<typeof noticeSchema>['memories'] {
  return (kind === 'record' && noticeSchema.safeParse(noticeIn(item)).data?.memories) || [];
}

export function idsShownIn(entries: Entry[]): string[] {
  return entries.flatMap(memoriesIn).map(({ id }) => id);
}

/** A notice of those memories that the history lacks, if there are any. */
export function memoryNotices(entries: Entry[], memories: Memory[]): Item[] {
  const shown = idsShownIn(entries);
  const fresh = memories.filter(({ id }) => !shown.includes(id));
  return fresh.length > 0 ? [noticeItem({ type: 'memories', memories: asData(fresh) })] : [];
}

function idsForgottenIn(entries: Entry[]): unknown[] {
  const done = entries.flatMap(({ item }) =>
    item.type === 'function_call_result' && plainTextOf(item) === FORGOTTEN ? [item.callId] : [],
  );
  return entries.flatMap(({ item }) => {
    const isForgetting = item.type === 'function_call' && item.name === 'forget' && done.includes(item.callId);
    const args = isForgetting ? parsedIfJson(item.arguments) : undefined;
    return isObject(args) ? [args.id] : [];
  });
}

/**
 * The history, less the memories that this agent may not see or that have been deleted since. One that a model forgot
 * in this history stays, with the call that says so.
 */
export async function withoutLostMemories({ callbacks, agent }: AgentContext, entries: Entry[]): Promise<Entry[]> {
  const { graph, store } = callbacks.runtime;
  const shown = graph.builtInsOf(agent).some(({ name }) => name === 'recall') ? idsShownIn(entries) : [];
  const kept = shown.length > 0 ? await store.memories.pick(callbacks.state.session, shown) : [];
  const visible = new Set(shown.length > 0 ? [...kept.map(({ id }) => id), ...idsForgottenIn(entries)] : []);
  return entries.flatMap((entry) => {
    const all = memoriesIn(entry);
    const memories = all.filter(({ id }) => visible.has(id));
    if (memories.length === all.length) return [entry];
    return memories.length > 0 ? [{ ...entry, item: noticeItem({ type: 'memories', memories }) }] : [];
  });
}
