import { browserText, STORAGE_NAME } from '../../shared/storage.js';

/** A guest's token, kept from one page of the host to the next and shared by its tabs. Each host has its own. */
export class GuestStore {
  private readonly key: string;
  private readonly listeners = new Set<() => void>();

  constructor(hostOrigin: string) {
    this.key = `${STORAGE_NAME}.widget.guest.${hostOrigin}`;
  }

  readonly read = (): string | null => browserText.get(this.key);

  readonly keep = (token: string): void => {
    browserText.set(this.key, token);
    for (const listener of this.listeners) listener();
  };

  readonly forget = (): void => {
    browserText.remove(this.key);
    for (const listener of this.listeners) listener();
  };

  readonly subscribe = (listener: () => void): (() => void) => {
    this.listeners.add(listener);
    addEventListener('storage', listener);
    return () => {
      this.listeners.delete(listener);
      removeEventListener('storage', listener);
    };
  };
}
