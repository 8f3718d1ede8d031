import type { JsonObject } from '@app/protocol';
import type { HistoryRow, ItemKind, SessionRow, Store, ViewPart } from '@app/store';
import type { Item } from '../sdk/items.js';

export interface Entry {
  item: Item;
  kind: ItemKind;
  runId: string | null;
  /** Missing from an item that only exists in a view. */
  position?: number;
}

/** Refers to stored items by their positions, so that a view costs little however long the history is. */
export function partsOf(entries: Entry[]): ViewPart[] {
  const parts: ViewPart[] = [];
  for (const { item, kind, runId, position } of entries) {
    const last = parts.at(-1);
    if (position === undefined) parts.push({ kind, runId, item: item as JsonObject });
    else if (Array.isArray(last) && last[1] === position - 1) last[1] = position;
    else parts.push([position, position]);
  }
  return parts;
}

/** A session's history, read once per job and then kept up to date. */
export class Transcript {
  private readonly rows: HistoryRow[] = [];

  constructor(private readonly store: Store) {}

  /** Takes rows that this worker has just stored, if they follow on from those it has. */
  add(rows: HistoryRow[]): void {
    if (rows[0]?.position === this.rows.length) for (const row of rows) this.rows.push(row);
  }

  /** What a model on this thread is shown. The items are shared: copy them before a builder's code gets them. */
  async entries({ id, historyLength }: SessionRow, thread: string): Promise<Entry[]> {
    if (this.rows.length < historyLength) this.add(await this.store.journal.history(id, this.rows.length));
    const own = this.rows.slice(0, historyLength).filter((row) => row.thread === thread);
    const start = Math.max(
      0,
      own.findLastIndex(({ kind }) => kind === 'view'),
    );
    return own.slice(start).flatMap((row) => this.entriesOf(row));
  }

  /** Every call id that a model has seen in this session, on any thread. Read `entries` first. */
  callIds(): Set<string> {
    return new Set(this.rows.flatMap(({ content }) => ('callId' in content ? [String(content.callId)] : [])));
  }

  resolve(parts: ViewPart[]): Entry[] {
    return parts.flatMap((part) =>
      Array.isArray(part)
        ? this.rows.slice(part[0], part[1] + 1).flatMap((row) => this.entriesOf(row))
        : [{ ...part, item: part.item as Item }],
    );
  }

  private entriesOf({ kind, content, runId, position }: HistoryRow): Entry[] {
    return kind === 'view' ? this.resolve(content as ViewPart[]) : [{ item: content as Item, kind, runId, position }];
  }
}
