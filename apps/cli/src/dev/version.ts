import { type ChildProcess, fork } from 'node:child_process';
import { once } from 'node:events';
import { REAL_ENVIRONMENT } from '../env-file.js';
import { type Order, type Report, reportSchema, type VersionOptions } from './messages.js';

/**
 * One version of the config, in a process of its own. Nothing else loads ES modules afresh, or ends the connections and
 * timers that the old version opened.
 */
export class Version {
  readonly exited: Promise<unknown>;
  private readonly child: ChildProcess;
  private onAnswer: ((report: Report) => void) | undefined;

  constructor(options: VersionOptions, onImported: (files: string[]) => void) {
    this.child = fork(new URL('./version-process.js', import.meta.url), [JSON.stringify(options)], {
      env: REAL_ENVIRONMENT,
    });
    this.exited = once(this.child, 'exit');
    this.child.on('message', (message) => {
      const report = reportSchema.parse(message);
      if (report.type === 'imported') onImported(report.files);
      else this.onAnswer?.(report);
    });
  }

  /** Undefined if it failed, or has died. */
  async ask(order: Order): Promise<{ port?: number } | undefined> {
    if (!this.child.connected) return undefined;
    const answered = new Promise<Report>((resolve) => (this.onAnswer = resolve));
    this.child.send(order);
    const report = await Promise.race([answered, this.exited.then(() => undefined)]);
    return report?.type === 'done' ? report : undefined;
  }

  /** It finishes the steps in hand first. */
  async end(): Promise<void> {
    if (this.child.connected) this.child.disconnect();
    await this.exited;
  }

  /** For one that does not serve, and may be stuck in the builder's code. */
  async kill(): Promise<void> {
    this.child.kill('SIGKILL');
    await this.exited;
  }
}
