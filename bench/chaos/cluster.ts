import { setTimeout as sleep } from 'node:timers/promises';
import { DESK_CONFIG } from '../../e2e/support/desk-cycle.js';
import { freePort } from '../../e2e/support/loopback.js';
import type { Postgres } from '../../e2e/support/postgres.js';
import { Command, type CommandOptions } from '../../e2e/support/server-process.js';

const FAULTS = ['kill', 'freeze', 'restart Postgres'] as const;
/** Longer than a job's heartbeat, so that a frozen node loses what it holds. */
const FREEZE_MS = 13_000;

/** A node under a supervisor, which starts it again whenever it has ended. */
class Node {
  readonly url: string;
  isFrozen = false;
  private command!: Command;
  private isStopped = false;
  private readonly supervising: Promise<void>;

  constructor(port: number, options: CommandOptions) {
    this.url = `http://127.0.0.1:${port}`;
    this.supervising = this.supervise(
      () => new Command(['serve', '--config', DESK_CONFIG, '--port', String(port)], options),
    );
  }

  ready(): Promise<string> {
    return this.command.ready();
  }

  kill(): Promise<unknown> {
    return this.command.kill();
  }

  async freeze(): Promise<void> {
    const { child } = this.command;
    this.isFrozen = child.kill('SIGSTOP');
    await sleep(FREEZE_MS);
    child.kill('SIGCONT');
    this.isFrozen = false;
  }

  async stop(): Promise<void> {
    this.isStopped = true;
    await Promise.all([this.kill(), this.supervising]);
  }

  private async supervise(start: () => Command): Promise<void> {
    while (!this.isStopped) await (this.command = start()).exited;
  }
}

export class Cluster {
  readonly faults = Object.fromEntries(FAULTS.map((name) => [name, 0])) as Record<(typeof FAULTS)[number], number>;
  private count = 0;
  private readonly freezes: Promise<void>[] = [];

  private constructor(
    readonly nodes: Node[],
    private readonly postgres: Postgres,
  ) {}

  static async start(postgres: Postgres, options: CommandOptions): Promise<Cluster> {
    const nodes: Node[] = [];
    while (nodes.length < 3) nodes.push(new Node(await freePort(), options));
    await Promise.all(nodes.map((node) => node.ready()));
    return new Cluster(nodes, postgres);
  }

  /** The kinds take turns. Chance picks the node, and whether Postgres gets to shut down cleanly. */
  async injectFault(random: () => number): Promise<void> {
    const fault = FAULTS[this.count++ % FAULTS.length] ?? 'kill';
    const awake = this.nodes.filter(({ isFrozen }) => !isFrozen);
    const node = awake[Math.floor(random() * awake.length)];
    if (!node) return;
    this.faults[fault] += 1;
    if (fault === 'kill') await node.kill();
    else if (fault === 'freeze') this.freezes.push(node.freeze());
    else await this.postgres.restart(random() < 0.5 ? 'fast' : 'immediate');
  }

  async thawed(): Promise<void> {
    await Promise.all(this.freezes);
  }

  async stop(): Promise<void> {
    await Promise.all(this.nodes.map((node) => node.stop()));
  }
}
