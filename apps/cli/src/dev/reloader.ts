import { printLine, printNote } from '../print.js';
import type { VersionOptions } from './messages.js';
import { Version } from './version.js';

/** A step that takes longer is cut off, and goes on as after a crash. */
const STOP_WITHIN_MS = 25_000;
const SLOW_STOP_MS = 3000;

/** Keeps the latest version of the config that works on one port. */
export class Reloader {
  /** Whether the latest version failed. */
  isBroken = false;
  private serving: Version | undefined;
  private loading: Version | undefined;
  private turn: Promise<void> = Promise.resolve();
  private edits = 0;
  private hasServed = false;

  constructor(
    private readonly options: VersionOptions,
    private port: number,
    private readonly onImported: (files: string[]) => void,
  ) {}

  /** A version that is still loading is out of date by now, and is dropped. */
  reload(): void {
    const edit = (this.edits += 1);
    void this.loading?.kill();
    this.turn = this.turn.then(() => (edit === this.edits ? this.takeUp(edit) : undefined));
  }

  async end(): Promise<void> {
    this.edits += 1;
    await this.loading?.kill();
    await this.turn;
    const { serving } = this;
    this.serving = undefined;
    await serving?.end();
  }

  private async takeUp(edit: number): Promise<void> {
    const next = (this.loading = new Version(this.options, this.onImported));
    const isLoaded = await next.ask({ type: 'load' });
    this.loading = undefined;
    if (edit !== this.edits) return next.kill();
    this.isBroken = !isLoaded || !(await this.switchTo(next));
    if (!this.isBroken) return;
    await next.kill();
    printNote(this.serving ? 'The last good config is still serving.' : 'Nothing is serving. Waiting for an edit.');
  }

  /** The old version keeps its process until the new one is up, so that it can take the port and the data back. */
  private async switchTo(next: Version): Promise<boolean> {
    const last = this.serving;
    this.serving = undefined;
    const impatience = setTimeout(() => void last?.kill(), STOP_WITHIN_MS);
    const waiting = setTimeout(() => printNote('Waiting for the steps in hand, for 25 seconds at most.'), SLOW_STOP_MS);
    await last?.ask({ type: 'stop' });
    for (const timer of [impatience, waiting]) clearTimeout(timer);
    const isReload = this.hasServed;
    if (await this.start(next)) {
      if (isReload) printLine('Reloaded.');
      await last?.kill();
      return true;
    }
    if (last && !(await this.start(last))) await last.kill();
    return false;
  }

  private async start(version: Version): Promise<boolean> {
    const started = await version.ask({ type: 'start', port: this.port, isFirst: !this.hasServed });
    if (!started) return false;
    this.port = started.port ?? this.port;
    this.serving = version;
    this.hasServed = true;
    void version.exited.then(() => {
      if (this.serving !== version) return;
      this.serving = undefined;
      printNote('The server has stopped. It starts again at the next edit.');
    });
    return true;
  }
}
