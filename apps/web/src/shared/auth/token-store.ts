import type { SafeText } from '@app/client';
import { browserText, STORAGE_NAME, tabText } from '../storage.js';

export type PageName = 'chat' | 'console';

/**
 * Each tab has its own token, so two people can be signed in side by side. A new tab starts with the latest one, so a
 * link to a card opens without another sign-in.
 */
export class TokenStore {
  private readonly key: string;
  private readonly sinceKey: string;

  constructor(page: PageName) {
    this.key = `${STORAGE_NAME}.${page}.token`;
    this.sinceKey = `${this.key}.since`;
  }

  /** When this tab's token was given to the browser. */
  get since(): number {
    return Number(tabText.get(this.sinceKey));
  }

  /** A token in the URL's fragment wins, and is removed from the URL. */
  read(): string | null {
    const linked = new URLSearchParams(location.hash.slice(1)).get('token');
    if (linked) {
      history.replaceState(history.state, '', location.pathname + location.search);
      this.keep(linked);
    }
    const latest = browserText.get(this.key);
    // An empty string marks a tab that signed out, which must not become whoever signed in elsewhere.
    if (latest && tabText.get(this.key) === null) this.write(tabText, latest, Number(browserText.get(this.sinceKey)));
    return tabText.get(this.key) || null;
  }

  keep(token: string): void {
    for (const storage of [tabText, browserText]) this.write(storage, token, Date.now());
  }

  forget(): void {
    if (browserText.get(this.key) === tabText.get(this.key)) browserText.remove(this.key);
    tabText.set(this.key, '');
  }

  private write(storage: SafeText, token: string, since: number): void {
    storage.set(this.sinceKey, String(since));
    storage.set(this.key, token);
  }
}
