import { IsNull } from 'typeorm';
import type { Page, PageQuery } from '@app/protocol';
import type { Database } from '../database/database.js';
import { SCHEMA } from '../entities/columns.js';
import type { ModelCallRow } from '../entities/model-call.entity.js';
import { RunRow } from '../entities/run.entity.js';
import { isId } from '../ids.js';
import { readPage, whereEqual } from './paging.js';

/** The runs of main conversations. A child run is part of its parent's story. */
export class RunRepository {
  constructor(private readonly database: Database) {}

  async find(id: string): Promise<RunRow | null> {
    return isId(id) ? this.database.orm.manager.findOneBy(RunRow, { id, parentId: IsNull() }) : null;
  }

  /** The latest, since a message that was held for review has had two. */
  answering(sessionId: string, messageId: string): Promise<RunRow | null> {
    return this.database.orm.manager.findOne(RunRow, { where: { sessionId, messageId }, order: { id: 'DESC' } });
  }

  /** Oldest first. */
  list(sessionId: string, page: PageQuery): Promise<Page<RunRow>> {
    const query = this.database.orm.createQueryBuilder(RunRow, 'r').where('r.parentId IS NULL');
    return readPage(whereEqual(query, { sessionId }), page, 'ASC');
  }

  /** Each with its setup filled in. */
  modelCalls(sessionId: string, seqs: number[]): Promise<ModelCallRow[]> {
    return this.database.rows(
      `SELECT own."sessionId", own.seq, own."setupSeq", first.setup, own."historyLength", own.input, own.output
       FROM ${SCHEMA}.exchanges own JOIN ${SCHEMA}.exchanges first ON first."sessionId" = $1 AND first.seq = own."setupSeq"
       WHERE own."sessionId" = $1 AND own.seq = ANY ($2)`,
      [sessionId, seqs],
    );
  }
}
