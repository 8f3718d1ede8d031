import { Entity, ForeignKey, PrimaryColumn } from 'typeorm';
import type { JsonObject } from '@app/protocol';
import { Id, Json, nullable, Reference, Text } from './columns.js';
import { SessionRow } from './session.entity.js';

export const MAIN_THREAD = '';

/** A `record` is read from other rows: open calls and decisions, memories, the plan. Each compaction replaces them. */
export type ItemKind = 'input' | 'output' | 'handoff' | 'record';

/** Earlier items by their positions, both ends included, or an item that a filter made. */
export type ViewPart = [from: number, to: number] | { kind: ItemKind; item: JsonObject; runId: string | null };

/**
 * What models are shown, append-only. A row is an item in the SDK's protocol, or a `view`: the list of parts that
 * replaces everything before it in its thread, as a handoff's filter or a compaction left it.
 */
@Entity('history')
export class HistoryRow {
  @Id() @ForeignKey(() => SessionRow, { name: 'history_session', onDelete: 'CASCADE' }) sessionId!: string;
  /** Counts from 0 across all threads of the session. */
  @PrimaryColumn('integer') position!: number;
  @Reference() thread!: string;
  @Reference(nullable) runId!: string | null;
  @Text() kind!: ItemKind | 'view';
  @Json() content!: JsonObject | ViewPart[];
}
