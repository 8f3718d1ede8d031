import { Entity, ForeignKey, PrimaryColumn } from 'typeorm';
import type { JsonObject } from '@app/protocol';
import { Id, Int, Json, nullable } from './columns.js';
import type { ViewPart } from './history.entity.js';
import { SessionRow } from './session.entity.js';

export interface Setup {
  instructions: string | null;
  tools: JsonObject[];
  settings: JsonObject;
}

/** What one model call was sent and what came back. It points into the history, so it stays small however long that is. */
@Entity('exchanges')
export class ModelCallRow {
  @Id() @ForeignKey(() => SessionRow, { name: 'exchanges_session', onDelete: 'CASCADE' }) sessionId!: string;
  /** Of its `model.finished` event. */
  @PrimaryColumn('integer') seq!: number;
  /** Of the exchange that holds its setup: itself, or an earlier one with the same. */
  @Int() setupSeq!: number;
  @Json(nullable) setup!: Setup | null;
  /** How long the history was, if this was a step of the main conversation. A fork starts from there. */
  @Int(nullable) historyLength!: number | null;
  @Json() input!: ViewPart[];
  @Json() output!: ViewPart[];
}
