import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { Command, type CommandOptions } from '../../e2e/support/server-process.js';

const CONFIG = fileURLToPath(new URL('desk.config.mjs', import.meta.url));
/** Longer than a job's heartbeat, so that a frozen node loses what it holds. */
const FREEZE_MS = 13_000;

/** A node under a supervisor, which starts it again whenever it has ended. */
export class Node {
  readonly url: string;
  isFrozen = false;
  /** How often it ended after it was ready, though nobody had sent it a signal. */
  crashes = 0;
  private command!: Command;
  private release = 0;
  private isStopped = false;
  private wasSignalled = false;
  private readonly supervising: Promise<void>;

  constructor(port: number, options: CommandOptions) {
    this.url = `http://127.0.0.1:${port}`;
    this.supervising = this.supervise(() => {
      const env = { ...options.env, RELEASE: String(this.release) };
      return new Command(['serve', '--config', CONFIG, '--port', String(port)], { ...options, env });
    });
  }

  async ready(): Promise<void> {
    for (const deadline = Date.now() + 120_000; !this.command.stdout.includes(this.url); await sleep(50))
      if (Date.now() > deadline) throw new Error(`A node did not start:\n${this.command.stderr}`);
  }

  kill(signal?: NodeJS.Signals): Promise<unknown> {
    this.wasSignalled = true;
    return this.command.kill(signal);
  }

  async freeze(): Promise<void> {
    const { child } = this.command;
    this.isFrozen = child.kill('SIGSTOP');
    await sleep(FREEZE_MS);
    child.kill('SIGCONT');
    this.isFrozen = false;
  }

  async upgrade(): Promise<void> {
    this.release += 1;
    await this.kill('SIGTERM');
    await this.ready();
  }

  async stop(): Promise<void> {
    this.isStopped = true;
    await Promise.all([this.kill(), this.supervising]);
  }

  private async supervise(start: () => Command): Promise<void> {
    while (!this.isStopped) {
      this.wasSignalled = false;
      await (this.command = start()).exited;
      if (!this.wasSignalled && this.command.stdout.includes(this.url)) this.crashes += 1;
    }
  }
}
