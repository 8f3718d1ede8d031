import type { Person } from '@app/protocol';
import { Draft } from '../shared/draft.js';
import { host } from './framed/host.js';
import { UnsentStore } from './unsent-store.js';

/** What a customer finds again when their sign-in has been renewed. */
export class Belongings {
  readonly draft = new Draft();
  readonly unsent: UnsentStore;

  constructor(
    readonly owner: string,
    /** The query of the address to come back to. Without one, the present address stands. */
    public search?: string,
  ) {
    this.unsent = new UnsentStore(owner);
  }

  visit(search: string): void {
    this.search = search;
  }
}

let latest: Belongings | undefined;

/** Only one person's are kept: asking for another's discards them. */
export function belongingsOf({ issuer, id }: Person): Belongings {
  const owner = JSON.stringify([issuer, id]);
  // A page's address still names the last person's conversation. A frame's starts anew for each.
  if (latest?.owner !== owner) latest = new Belongings(owner, latest && !host ? '' : undefined);
  return latest;
}

export function discardBelongings(): void {
  latest?.unsent.discard();
  latest = undefined;
}
