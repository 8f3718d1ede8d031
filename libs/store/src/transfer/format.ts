import { z } from 'zod';
import { nameSchema, objectSchema } from '@app/protocol';
import type { Database } from '../database/database.js';
import { Table } from '../database/table.js';
import { AttachmentRow } from '../entities/attachment.entity.js';
import { entities } from '../entities/index.js';
import { RateLimitRow } from '../entities/rate-limit.entity.js';
import { SettingRow } from '../entities/setting.entity.js';

/* An export is JSON Lines: a header, the rows table by table, and a trailer that shows that nothing is missing. */

export const headerSchema = z.object({
  countersign: z.literal('export'),
  migrations: z.array(z.string()),
  app: nameSchema.optional(),
});
export const lineSchema = z.union([z.object({ table: z.string(), row: objectSchema }), z.object({ rows: z.int() })]);

/** Two hold only the last minute's traffic. The third holds the token secret, which a backup should not give away. */
const LEFT_OUT: unknown[] = [RateLimitRow, AttachmentRow, SettingRow];

/** By name, in an order in which they can be filled. */
export function transferredTables({ orm }: Database): Map<string, Table<object>> {
  const kept = entities.filter((entity) => !LEFT_OUT.includes(entity));
  return new Map(kept.map((entity) => [orm.getMetadata(entity).tableName, new Table<object>(orm, entity)]));
}

/** A transfer waits on a file, so its transaction may idle for longer than a node's is allowed to. */
export const NO_IDLE_TIMEOUT = 'SET LOCAL idle_in_transaction_session_timeout = 0';
