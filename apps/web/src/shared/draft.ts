/** The text in a composer. It can outlive the composer, which follows it when it comes back. */
export class Draft {
  private text = '';
  private readonly changes = new EventTarget();

  readonly read = (): string => this.text;

  readonly subscribe = (listener: () => void): (() => void) => {
    this.changes.addEventListener('change', listener);
    return () => this.changes.removeEventListener('change', listener);
  };

  write(text: string): void {
    this.text = text;
    this.changes.dispatchEvent(new Event('change'));
  }
}
