import type { HistoryRow, ItemKind, SessionRow, Store, ViewPart } from '@app/store';
import type { Item } from '../sdk/items.js';

export interface Entry {
  item: Item;
  kind: ItemKind;
  runId: string | null;
  /** Missing from an item that only exists in a view. */
  position?: number;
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

  private entriesOf({ kind, content, runId, position }: HistoryRow): Entry[] {
    if (kind !== 'view') return [{ item: content as Item, kind, runId, position }];
    return (content as ViewPart[]).flatMap((part) =>
      Array.isArray(part)
        ? this.rows.slice(part[0], part[1] + 1).flatMap((row) => this.entriesOf(row))
        : [{ ...part, item: part.item as Item }],
    );
  }
}
