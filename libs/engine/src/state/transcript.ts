import type { JsonObject } from '@app/protocol';
import type { Draft, HistoryRow, ItemKind, RunRow, SessionRow, Store, ViewPart } from '@app/store';
import { MAIN_THREAD } from '@app/store';
import type { Item } from '../sdk/items.js';
import { noticeIn } from './notice-items.js';

export interface Entry {
  item: Item;
  kind: ItemKind;
  runId: string | null;
  /** Missing from an item that only exists in a view. */
  position?: number;
}

/** Recalled memories and the plan. They are given again where they are missing, so no filter or fork takes them along. */
export function isBriefing({ item, kind }: Entry): boolean {
  return kind === 'record' && ['memories', 'plan'].includes(String(noticeIn(item)?.type));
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

interface Extent {
  session: Pick<SessionRow, 'id' | 'historyStart' | 'historyLength'>;
  runs: RunRow[];
}

/** The row that says where a thread's history starts. */
function ownerOf(state: Extent, thread: string): { historyStart: number } | undefined {
  return thread === MAIN_THREAD ? state.session : state.runs.find((run) => run.thread === thread);
}

/** Puts `parts` in the place of everything on the thread so far. What they leave out is never loaded again. */
export function appendView(draft: Draft, thread: string, runId: string | null, parts: ViewPart[]): void {
  const owner = ownerOf(draft, thread);
  const starts = parts.flatMap((part) => (Array.isArray(part) ? [part[0]] : []));
  if (owner) owner.historyStart = starts.reduce((one, other) => Math.min(one, other), draft.session.historyLength);
  draft.append({ thread, runId, kind: 'view', content: parts });
}

/** The part of a session's history that is in view, read once per job and then kept up to date. */
export class Transcript {
  private readonly rows = new Map<number, HistoryRow>();

  constructor(private readonly journal: Pick<Store['journal'], 'history'>) {}

  add(rows: HistoryRow[]): void {
    for (const row of rows) if (!this.rows.has(row.position)) this.rows.set(row.position, row);
  }

  /** What a model on this thread is shown. The items are shared: copy them before a builder's code gets them. */
  async entries(state: Extent, thread: string): Promise<Entry[]> {
    const { id, historyLength } = state.session;
    const start = ownerOf(state, thread)?.historyStart ?? 0;
    let missing = start;
    while (this.rows.has(missing)) missing += 1;
    if (missing < historyLength) this.add(await this.journal.history(id, missing));
    const own = this.between(start, historyLength - 1).filter((row) => row.thread === thread);
    const view = own.findLastIndex(({ kind }) => kind === 'view');
    return own.slice(Math.max(0, view)).flatMap((row) => this.entriesOf(row));
  }

  /** Every call id that a model can still see, on any thread that has been read. */
  callIds(): string[] {
    return [...this.rows.values()].flatMap(({ content }) => ('callId' in content ? [String(content.callId)] : []));
  }

  resolve(parts: ViewPart[]): Entry[] {
    return parts.flatMap((part) =>
      Array.isArray(part)
        ? this.between(...part).flatMap((row) => this.entriesOf(row))
        : [{ ...part, item: part.item as Item }],
    );
  }

  private between(first: number, last: number): HistoryRow[] {
    return Array.from({ length: last - first + 1 }, (_, index) => this.rows.get(first + index) ?? []).flat();
  }

  private entriesOf({ kind, content, runId, position }: HistoryRow): Entry[] {
    return kind === 'view' ? this.resolve(content as ViewPart[]) : [{ item: content as Item, kind, runId, position }];
  }
}
