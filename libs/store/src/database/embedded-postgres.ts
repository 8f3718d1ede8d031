import { existsSync } from 'node:fs';
import { rename, rm, statfs } from 'node:fs/promises';
import { join } from 'node:path';
import { PGlite } from '@electric-sql/pglite';
import { createPgConfig } from '@electric-sql/pglite/node-postgres';
import pg from 'pg';
import type { ErrorReporter } from './connections.js';
import { noRoomIn, StoreError } from './store-error.js';
import { asOutage, DatabaseUnavailable } from './unavailable.js';

const RESTART_PAUSE_MS = 2000;
/** Two files of Postgres's log. */
const ROOM_TO_RECOVER_BYTES = 32 * 2 ** 20;
/** WebAssembly takes all of Postgres's 128 MB of buffers at once. The system caches the files too, so a miss costs little. */
const OPTIONS = { startParams: [...PGlite.defaultStartParams, '-c', 'shared_buffers=32MB'] };

async function isFull(directory: string): Promise<boolean> {
  const { bavail, bsize } = await statfs(directory);
  return bavail * bsize < ROOM_TO_RECOVER_BYTES;
}

/** A kill during set-up leaves files that never start, so they get their real name only when complete. */
async function openFiles(directory: string): Promise<PGlite> {
  const files = join(directory, 'postgres');
  try {
    if (!existsSync(files)) {
      const unfinished = `${files}.unfinished`;
      await rm(unfinished, { recursive: true, force: true });
      await (await PGlite.create(unfinished, OPTIONS)).close();
      await rename(unfinished, files);
    }
    return await PGlite.create(files, OPTIONS);
  } catch (error) {
    if (await isFull(directory)) throw noRoomIn(directory, error);
    throw new StoreError(
      `The database in ${directory} did not open. Restore it, or pass another --data-dir (\`dataDir\` in a program).`,
      {
        cause: error,
      },
    );
  }
}

const isPanic = (message: object): boolean =>
  'severity' in message && (message.severity === 'PANIC' || message.severity === 'FATAL');

/**
 * Postgres stops when it cannot write its log, and expects to be started again from its files. PGlite does not know
 * that, and spins for ever on the next message. So the connection fails there, and nothing more is passed on.
 */
function stopAtPanic(pglite: PGlite, onPanic: (outage: DatabaseUnavailable) => void): void {
  const exchange = pglite.execProtocolStream.bind(pglite);
  pglite.execProtocolStream = async (message, options) => {
    const replies = await exchange(message, options);
    const panic = replies.find(isPanic);
    if (!panic) return replies;
    pglite.execProtocolStream = () => Promise.resolve([]);
    const outage = asOutage(panic) ?? new DatabaseUnavailable('unreachable', panic);
    onPanic(outage);
    throw outage;
  };
}

/** PGlite on a data directory, started again after it has stopped, as a server's supervisor would. */
export class EmbeddedPostgres {
  private outage: DatabaseUnavailable | undefined;
  private timer: NodeJS.Timeout | undefined;
  private restarting: Promise<void> | undefined;
  private pglite!: PGlite;
  private connection!: pg.ClientConfig;

  private constructor(
    private readonly directory: string,
    private readonly report: ErrorReporter,
  ) {}

  static async start(directory: string, report: ErrorReporter): Promise<EmbeddedPostgres> {
    const postgres = new EmbeddedPostgres(directory, report);
    await postgres.open();
    return postgres;
  }

  /** Each client that the pool makes is bound to the PGlite of that moment, so no transaction spans a restart. */
  poolConfig(): pg.PoolConfig {
    const [connection, outage] = [() => this.connection, () => this.outage];
    class Client extends pg.Client {
      constructor() {
        super(connection());
        const refusal = outage();
        if (refusal) Object.assign(this, { connect: (done: (error: Error) => void) => setImmediate(done, refusal) });
      }
    }
    return { Client, max: 1, idleTimeoutMillis: 0 };
  }

  async close(): Promise<void> {
    await this.restarting;
    clearTimeout(this.timer);
    // Closing writes a checkpoint, which must not be made from the memory of a Postgres that has stopped.
    if (!this.outage) await this.pglite.close();
  }

  private async open(): Promise<void> {
    const pglite = (this.pglite = await openFiles(this.directory));
    this.connection = createPgConfig(pglite);
    this.outage = undefined;
    stopAtPanic(pglite, (outage) => {
      this.outage = outage;
      for (const stream of pglite.Module.FS.streams) if (stream) pglite.Module.FS.close(stream);
      this.restartSoon();
    });
  }

  private restartSoon(): void {
    this.timer = setTimeout(() => {
      this.restarting = this.restart().catch((error: unknown) => {
        this.report(error, 'starting the embedded database again');
        this.restartSoon();
      });
    }, RESTART_PAUSE_MS);
  }

  private async restart(): Promise<void> {
    // An attempt blocks the process for a second or so.
    if (await isFull(this.directory)) throw noRoomIn(this.directory);
    await this.open();
  }
}
