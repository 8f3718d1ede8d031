import { createHash } from 'node:crypto';
import { Batcher } from '../database/batcher.js';
import type { Database } from '../database/database.js';
import { SCHEMA } from '../entities/columns.js';

const TABLE = `${SCHEMA}.rate_limits`;

/** Rows are taken in one order, so that two batches cannot deadlock. */
const TAKE = `INSERT INTO ${TABLE} AS kept (key, points, expire)
  SELECT key, 1, expire FROM json_to_recordset($1) AS taken(key text, expire bigint) ORDER BY key
  ON CONFLICT (key) DO UPDATE SET
    points = CASE WHEN kept.expire <= $2 THEN 1 ELSE kept.points + 1 END,
    expire = CASE WHEN kept.expire <= $2 THEN excluded.expire ELSE kept.expire END
  RETURNING key, points, expire::float8`;

interface Window {
  key: string;
  /** In milliseconds since 1970. */
  expire: number;
}

type Count = Window & { points: number };

/** Counts across all nodes. */
export interface SharedRateLimiter {
  /** Takes one point. Returns the seconds to wait if there was none left, else 0. */
  take(...key: string[]): Promise<number>;
  reset(...key: string[]): Promise<void>;
}

/** Every message takes a point, so those that arrive together share a statement and its wait for the disk. */
export class RateLimits {
  private readonly takes = new Batcher<Window, Count | undefined>(
    (windows) => this.count(windows),
    ({ key }) => key,
  );

  constructor(private readonly database: Database) {}

  /** Allows each key `points` in a window of `seconds`, which begins with its first. */
  limiter(name: string, points: number, seconds: number): SharedRateLimiter {
    const keyOf = (key: string[]): string =>
      `${name}:${createHash('sha256').update(JSON.stringify(key)).digest('base64url')}`;
    return {
      take: async (...key) => {
        const count = await this.takes.add({ key: keyOf(key), expire: Date.now() + seconds * 1000 });
        if (!count) throw new Error(`The limit on ${name} was not counted.`);
        return count.points <= points ? 0 : Math.max(1, Math.ceil((count.expire - Date.now()) / 1000));
      },
      reset: async (...key) => {
        await this.database.rows(`DELETE FROM ${TABLE} WHERE key = $1`, [keyOf(key)]);
      },
    };
  }

  async deleteEnded(): Promise<void> {
    const ended = `SELECT key FROM ${TABLE} WHERE expire < $1 FOR UPDATE SKIP LOCKED`;
    await this.database.rows(`DELETE FROM ${TABLE} WHERE key IN (${ended})`, [Date.now()]);
  }

  private async count(windows: Window[]): Promise<(Count | undefined)[]> {
    const counts = await this.database.prepared<Count>(TAKE, [JSON.stringify(windows), Date.now()]);
    return windows.map(({ key }) => counts.find((count) => count.key === key));
  }
}
