import { setTimeout as sleep } from 'node:timers/promises';
import { type Postgres, query } from '../../e2e/support/postgres.js';
import type { Node } from './node.js';

const KINDS = [
  'provider outage',
  'kill',
  'throwing tools',
  'freeze',
  'restart Postgres',
  'read-only database',
  'rolling deploy',
] as const;
type Kind = (typeof KINDS)[number];

/** The provider's outage outlasts a run's first attempts. */
const LASTS_MS = { 'provider outage': 10_000, 'throwing tools': 5000, 'read-only database': 4000 };

interface Victims {
  nodes: Node[];
  postgres: Postgres;
  databaseName: string;
}

/** The kinds take turns. Freezes, the provider's outages and throwing tools go on while the next faults come. */
export class Faults {
  readonly counts = Object.fromEntries(KINDS.map((kind) => [kind, 0])) as Record<Kind, number>;
  private count = 0;
  private readonly endsAt = new Map<Kind, number>();
  private readonly freezes: Promise<void>[] = [];

  /** Chance picks the node, and whether Postgres gets to shut down cleanly. */
  constructor(private readonly random: () => number) {}

  isOn(kind: 'provider outage' | 'throwing tools'): boolean {
    return Date.now() < (this.endsAt.get(kind) ?? 0);
  }

  async injectNext(victims: Victims): Promise<void> {
    const kind = KINDS[this.count++ % KINDS.length] ?? 'kill';
    const awake = victims.nodes.filter(({ isFrozen }) => !isFrozen);
    const node = awake[Math.floor(this.random() * awake.length)];
    if (!node) return;
    this.counts[kind] += 1;
    if (kind === 'kill') await node.kill();
    else if (kind === 'freeze') this.freezes.push(node.freeze());
    else if (kind === 'restart Postgres') await victims.postgres.restart(this.random() < 0.5 ? 'fast' : 'immediate');
    else if (kind === 'read-only database') await failOver(victims, LASTS_MS[kind]);
    else if (kind === 'rolling deploy') for (const one of victims.nodes) await one.upgrade();
    else this.endsAt.set(kind, Date.now() + LASTS_MS[kind]);
  }

  async thawed(): Promise<void> {
    await Promise.all(this.freezes);
  }
}

async function failOver({ postgres: { url }, databaseName }: Victims, ms: number): Promise<void> {
  await query(url, `ALTER DATABASE ${databaseName} SET default_transaction_read_only = on`);
  await query(url, 'SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = $1', [databaseName]);
  await sleep(ms);
  await query(url, `ALTER DATABASE ${databaseName} RESET default_transaction_read_only`);
}
