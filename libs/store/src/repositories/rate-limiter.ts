import { createHash } from 'node:crypto';
import { RateLimiterPostgres, RateLimiterRes } from 'rate-limiter-flexible';
import type { Database } from '../database/database.js';
import { SCHEMA } from '../entities/columns.js';

const hashOf = (key: string[]): string => createHash('sha256').update(JSON.stringify(key)).digest('base64url');

/** Counts across all nodes. */
export class SharedRateLimiter {
  private readonly limiter: RateLimiterPostgres;

  constructor(database: Database, name: string, points: number, seconds: number) {
    this.limiter = new RateLimiterPostgres({
      storeClient: {
        query: ({ text, values }: { text: string; values: unknown[] }) => database.connections.alone({ text, values }),
      },
      storeType: 'pool',
      schemaName: SCHEMA,
      tableName: 'rate_limits',
      tableCreated: true,
      keyPrefix: name,
      points,
      duration: seconds,
    });
  }

  async reset(...key: string[]): Promise<void> {
    await this.limiter.delete(hashOf(key));
  }

  /** Takes one point. Returns the seconds to wait if there was none left, else 0. */
  async take(...key: string[]): Promise<number> {
    try {
      await this.limiter.consume(hashOf(key));
      return 0;
    } catch (error) {
      if (error instanceof RateLimiterRes) return Math.max(1, Math.ceil(error.msBeforeNext / 1000));
      throw error;
    }
  }
}
