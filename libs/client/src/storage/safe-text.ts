/** The part of `localStorage` that is used. Any of it may throw, as it does in a browser that is full or blocks it. */
export interface TextStorage {
  readonly length: number;
  key(index: number): string | null;
  getItem(key: string): string | null;
  setItem(key: string, value: string): void;
  removeItem(key: string): void;
}

/** Text by key. It never throws: what the storage will not take is held in memory, for as long as the page lives. */
export class SafeText {
  /** Null stands for a key that the storage would not remove. */
  private readonly unsaved = new Map<string, string | null>();

  /** A function, since merely naming `localStorage` throws where it is blocked. */
  constructor(private readonly open?: () => TextStorage) {}

  keys(): string[] {
    const saved = this.attempt((storage) => Array.from({ length: storage.length }, (_, index) => storage.key(index)));
    const all = new Set([...(saved ?? []), ...this.unsaved.keys()]);
    return [...all].filter((key): key is string => key !== null && this.unsaved.get(key) !== null);
  }

  get(key: string): string | null {
    const unsaved = this.unsaved.get(key);
    return unsaved === undefined ? (this.attempt((storage) => storage.getItem(key)) ?? null) : unsaved;
  }

  set(key: string, value: string): void {
    this.unsaved.delete(key);
    if (this.succeeds((storage) => storage.setItem(key, value))) return;
    // Or the older value would come back at the next visit.
    this.remove(key);
    this.unsaved.set(key, value);
  }

  remove(key: string): void {
    this.unsaved.delete(key);
    const isRemoved = this.succeeds((storage) => storage.removeItem(key));
    if (!isRemoved && this.get(key) !== null) this.unsaved.set(key, null);
  }

  /** Whether the key's value will outlast the page. */
  isSaved(key: string): boolean {
    return !this.unsaved.has(key);
  }

  private succeeds(write: (storage: TextStorage) => void): boolean {
    const wrote = this.attempt((storage) => {
      write(storage);
      return true;
    });
    return wrote ?? false;
  }

  private attempt<Result>(use: (storage: TextStorage) => Result): Result | undefined {
    try {
      return this.open && use(this.open());
    } catch {
      // It is blocked or full, so memory stands in.
      return undefined;
    }
  }
}
