import { stringifyClean } from '@app/protocol';
import type { Database } from '../database/database.js';
import { SCHEMA } from '../entities/columns.js';

const SETTINGS = `${SCHEMA}.settings`;
const timeOf = (row: string, key: string): string => `(${row}->>'${key}')::timestamptz`;

/** Materialised, so that no other setting is read as JSON. */
const NODES = `nodes AS MATERIALIZED (SELECT name, value::jsonb AS node FROM ${SETTINGS} WHERE name LIKE 'node:%')`;

/** What each worker's config can do. Times are the database's, so the nodes' clocks need not agree. */
export class NodeRepository {
  constructor(private readonly database: Database) {}

  async announce(id: string, abilities: string[], isUp: boolean): Promise<void> {
    await this.database.rows(
      `WITH ${NODES}, gone AS (
         DELETE FROM ${SETTINGS} WHERE name IN (
           SELECT name FROM nodes WHERE name <> $1 AND ${timeOf('node', 'seenAt')} < now() - interval '1 hour'))
       INSERT INTO ${SETTINGS} AS kept (name, value)
       VALUES ($1, ($2::jsonb || jsonb_build_object('startedAt', now(), 'seenAt', now()))::text)
       ON CONFLICT (name) DO UPDATE SET value = (kept.value::jsonb || (excluded.value::jsonb - 'startedAt'))::text`,
      [`node:${id}`, stringifyClean({ abilities, isUp })],
    );
  }

  /** Counts the nodes that are up, and for a quarter of an hour those that came after this one and may be restarting. */
  async othersHaveAny(id: string, abilities: string[]): Promise<boolean> {
    const seenWithin = (time: string): string => `${timeOf('other.node', 'seenAt')} > now() - interval '${time}'`;
    const found = await this.database.rows(
      `WITH ${NODES} SELECT 1 FROM nodes other LEFT JOIN nodes own ON own.name = $1
       WHERE other.name <> $1 AND jsonb_exists_any(other.node->'abilities', $2) AND (
         (other.node->>'isUp')::boolean AND ${seenWithin('10 seconds')} OR
         ${timeOf('other.node', 'startedAt')} > ${timeOf('own.node', 'startedAt')} AND ${seenWithin('15 minutes')})
       LIMIT 1`,
      [`node:${id}`, abilities],
    );
    return found.length > 0;
  }
}
