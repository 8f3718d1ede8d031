import { randomUUID } from 'node:crypto';
import { link, mkdir, readdir, readFile, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';

const ENTRY_FILE = /^\d+\.json$/;

/**
 * An append-only list of JSON entries, one file each, that several processes can share without a lock. It stands in
 * for the database that a real shop has.
 */
export class Journal<Entry> {
  constructor(private readonly folder: string) {}

  async read(): Promise<Entry[]> {
    await mkdir(this.folder, { recursive: true, mode: 0o700 });
    const { length } = (await readdir(this.folder)).filter((name) => ENTRY_FILE.test(name));
    const entries: Entry[] = [];
    for (let position = 0; position < length; position += 1)
      entries.push(JSON.parse(await readFile(this.fileAt(position), 'utf8')));
    return entries;
  }

  /** False if another writer took that position first. A link appears whole or not at all, so a kill tears nothing. */
  async appendAt(position: number, entry: Entry): Promise<boolean> {
    const draft = join(this.folder, `${randomUUID()}.draft`);
    await writeFile(draft, JSON.stringify(entry), { flush: true });
    try {
      await link(draft, this.fileAt(position));
      return true;
    } catch (error) {
      if (error instanceof Error && 'code' in error && error.code === 'EEXIST') return false;
      throw error;
    } finally {
      await rm(draft);
    }
  }

  private fileAt(position: number): string {
    return join(this.folder, `${position}.json`);
  }
}
