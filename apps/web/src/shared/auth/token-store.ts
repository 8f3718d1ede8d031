import { BASE_PATH } from '../base.js';

export type PageName = 'chat' | 'console';

/**
 * Each tab has its own token, so two people can be signed in side by side. A new tab starts with the latest one, so a
 * link to a card opens without another sign-in.
 */
export class TokenStore {
  private readonly key: string;

  constructor(page: PageName) {
    this.key = `countersign${BASE_PATH}.${page}.token`;
  }

  /** A token in the URL's fragment wins, and is removed from the URL. */
  read(): string | null {
    const linked = new URLSearchParams(location.hash.slice(1)).get('token');
    if (linked) {
      history.replaceState(history.state, '', location.pathname + location.search);
      this.keep(linked);
    }
    const token = sessionStorage.getItem(this.key) ?? localStorage.getItem(this.key);
    // An empty string marks a tab that signed out, which must not become whoever signed in elsewhere.
    if (token) sessionStorage.setItem(this.key, token);
    return token || null;
  }

  keep(token: string): void {
    sessionStorage.setItem(this.key, token);
    localStorage.setItem(this.key, token);
  }

  forget(): void {
    if (localStorage.getItem(this.key) === sessionStorage.getItem(this.key)) localStorage.removeItem(this.key);
    sessionStorage.setItem(this.key, '');
  }
}
