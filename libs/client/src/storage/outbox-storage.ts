import type { Person } from '@app/protocol';
import { type FileStorage, SafeFiles } from './safe-files.js';
import { SafeText, type TextStorage } from './safe-text.js';

export interface StorageOptions {
  /** Starts every key. Give each server its own. */
  name?: string;
  text?: () => TextStorage;
  files?: FileStorage;
  /** Calls the listener when something else, such as another tab, changes the text. Returns the function that stops it. */
  watch?: (listener: () => void) => () => void;
}

export type Customer = Pick<Person, 'issuer' | 'id'>;

/** Where outboxes keep drafts and unsent messages, each customer's apart. With no options, that is in memory. */
export class OutboxStorage {
  readonly text: SafeText;
  readonly files: SafeFiles;
  readonly watch: StorageOptions['watch'];
  private readonly name: string;

  constructor({ name = 'countersign', text, files, watch }: StorageOptions = {}) {
    this.name = name;
    this.text = new SafeText(text);
    this.files = new SafeFiles(files);
    this.watch = watch;
  }

  /** Starts each key of this customer's, and no key of anyone else's. */
  prefixOf({ issuer, id }: Customer): string {
    return `${this.name}.${JSON.stringify([issuer, id])}.`;
  }

  /** Removes all that is kept for this customer. The text is gone at once, and the files when it resolves. */
  forget(customer: Customer): Promise<void> {
    const prefix = this.prefixOf(customer);
    for (const key of this.text.keys()) if (key.startsWith(prefix)) this.text.remove(key);
    return this.files.removeAll(prefix);
  }
}
