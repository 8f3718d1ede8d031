import type { Agent, HandoffInputData, RunContext } from '@openai/agents';
import type { ItemKind, RunRow, ViewPart } from '@app/store';
import { isSameJson } from '../../base/digest.js';
import { itemsOfRunItems } from '../../sdk/internals.js';
import { type Item, kindOf, toRunItem, userItem, wellFormed } from '../../sdk/items.js';
import type { Telling } from '../../state/history.js';
import { type Entry, isBriefing, partsOf } from '../../state/transcript.js';
import { traced } from '../../base/stray-errors.js';

interface Handover {
  entries: Entry[];
  /** The results that are about to join the history. */
  tellings: Telling[];
  run: RunRow | undefined;
  from: Agent;
  to: Agent;
  runContext: RunContext;
}

/** Gives a handoff's filter the three lists that the SDK would, and returns the history that it leaves. */
export function filteredView(filter: (data: HandoffInputData) => HandoffInputData, handover: Handover): ViewPart[] {
  const { run, from, to, runContext } = handover;
  const runId = run?.id ?? null;
  const entries: Entry[] = [
    ...handover.entries.filter((entry) => !isBriefing(entry)),
    ...handover.tellings.map(({ item, kind }) => ({ item, kind, runId })),
  ];
  const copies = entries.map((entry) => ({ entry, item: structuredClone(entry.item) }));
  const indexOf = (test: (entry: Entry) => boolean): number =>
    entries.some(test) ? entries.findIndex(test) : entries.length;
  const generated = indexOf((entry) => runId !== null && entry.runId === runId && entry.kind !== 'input');
  const fresh = indexOf(({ position }) => position !== undefined && position === run?.reply?.position);
  const wrapped = (start: number, end?: number) =>
    copies.slice(start, end).map(({ entry, item }) => toRunItem(item, entry.kind, from, to));

  const { inputHistory, preHandoffItems, newItems } = traced('The handoff filter', () =>
    filter({
      inputHistory: copies.slice(0, generated).map(({ item }) => item),
      preHandoffItems: wrapped(generated, fresh),
      newItems: wrapped(fresh),
      runContext,
    }),
  );

  const originals = new Map(copies.map(({ entry, item }) => [item, entry]));
  const entryFor = (source: Item, item: Item, kind: ItemKind): Entry => {
    const original = originals.get(source);
    return original && isSameJson(original.item, item) ? original : { item, kind, runId };
  };
  const left = [
    ...(typeof inputHistory === 'string' ? [userItem(inputHistory)] : inputHistory).map((item) =>
      entryFor(item, item, 'input'),
    ),
    ...[...preHandoffItems, ...newItems].flatMap((one) =>
      itemsOfRunItems([one]).map((item) => entryFor(one.rawItem as Item, item, kindOf(one))),
    ),
  ];
  const kept = new Set(wellFormed(left.map(({ item }) => item)));
  return partsOf(left.filter(({ item }) => kept.has(item)));
}
