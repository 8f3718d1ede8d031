import { createHash } from 'node:crypto';
import { join } from 'node:path';
import { type Account, newAccount } from './account.js';
import type { Change, Receipt } from './changes.js';
import { Journal } from './journal.js';

interface Entry {
  key: string;
  receipt: Receipt;
  /** As it was afterwards. */
  account: Account;
}

const latest = (entries: Entry[]): Account => entries.at(-1)?.account ?? newAccount();

/** The shop as one customer sees it. Tools get nothing else, so no argument can reach another customer's orders. */
export class Shop {
  private readonly journal: Journal<Entry>;

  constructor(folder: string, customerId: string) {
    // An id can hold characters that a file's name cannot.
    this.journal = new Journal(join(folder, createHash('sha256').update(customerId).digest('hex')));
  }

  async account(): Promise<Account> {
    return latest(await this.journal.read());
  }

  /** Makes a change once. The same key again gets the first receipt. */
  async apply(key: string, change: Change): Promise<Receipt> {
    for (;;) {
      const entries = await this.journal.read();
      const earlier = entries.find((entry) => entry.key === key);
      if (earlier) return earlier.receipt;
      const account = latest(entries);
      const receipt = change(account);
      if (await this.journal.appendAt(entries.length, { key, receipt, account })) return receipt;
    }
  }
}
