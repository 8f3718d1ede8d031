/** Bytes by key. Any of it may reject. */
export interface FileStorage {
  keys(): Promise<string[]>;
  get(key: string): Promise<Blob | undefined>;
  set(key: string, bytes: Blob): Promise<void>;
  remove(key: string): Promise<void>;
}

/** It never rejects: what the storage will not take is held in memory, for as long as the page lives. */
export class SafeFiles {
  private readonly known = new Map<string, Blob>();
  private readonly unsaved = new Set<string>();

  constructor(private readonly storage?: FileStorage) {}

  async get(key: string): Promise<Blob | undefined> {
    return this.known.get(key) ?? (await this.attempt((storage) => storage.get(key)))?.result;
  }

  /** The bytes can be read at once. Resolves when it is known whether they were saved. */
  async set(key: string, bytes: Blob): Promise<void> {
    this.known.set(key, bytes);
    const isSaved = await this.attempt((storage) => storage.set(key, bytes));
    // It may have been removed while it was being written.
    if (!this.known.has(key)) await this.remove(key);
    else if (!isSaved) this.unsaved.add(key);
  }

  async remove(key: string): Promise<void> {
    this.known.delete(key);
    this.unsaved.delete(key);
    await this.attempt((storage) => storage.remove(key));
  }

  async removeAll(prefix: string): Promise<void> {
    const removeOf = (keys: string[]): Promise<unknown> =>
      Promise.all(keys.filter((key) => key.startsWith(prefix)).map((key) => this.remove(key)));
    await removeOf([...this.known.keys()]);
    await removeOf((await this.attempt((storage) => storage.keys()))?.result ?? []);
  }

  /** False once the storage has turned these bytes down. */
  isSaved(key: string): boolean {
    return !this.unsaved.has(key);
  }

  private async attempt<Result>(
    use: (storage: FileStorage) => Promise<Result>,
  ): Promise<{ result: Result } | undefined> {
    try {
      return this.storage && { result: await use(this.storage) };
    } catch {
      // It is blocked or full, so memory stands in.
      return undefined;
    }
  }
}
