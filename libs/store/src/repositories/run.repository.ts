import { IsNull } from 'typeorm';
import type { Page, PageQuery } from '@app/protocol';
import type { Database } from '../database/database.js';
import { SCHEMA } from '../entities/columns.js';
import type { ExchangeRow } from '../entities/exchange.entity.js';
import { RunRow } from '../entities/run.entity.js';
import { isId } from '../ids.js';
import { readPage, whereEqual } from './paging.js';

/** The runs of main conversations. A child run is part of its parent's story. */
export class RunRepository {
  constructor(private readonly database: Database) {}

  async find(id: string): Promise<RunRow | null> {
    return isId(id) ? this.database.orm.manager.findOneBy(RunRow, { id, parentId: IsNull() }) : null;
  }

  /** Oldest first. */
  list(sessionId: string, page: PageQuery): Promise<Page<RunRow>> {
    const query = this.database.orm.createQueryBuilder(RunRow, 'r').where('r.parentId IS NULL');
    return readPage(whereEqual(query, { sessionId }), page, 'ASC');
  }

  /** Each with its setup filled in. */
  exchanges(sessionId: string, seqs: number[]): Promise<ExchangeRow[]> {
    return this.database.rows(
      `SELECT own."sessionId", own.seq, own."setupSeq", first.setup, own.input, own.output
       FROM ${SCHEMA}.exchanges own JOIN ${SCHEMA}.exchanges first ON first."sessionId" = $1 AND first.seq = own."setupSeq"
       WHERE own."sessionId" = $1 AND own.seq = ANY ($2)`,
      [sessionId, seqs],
    );
  }
}
