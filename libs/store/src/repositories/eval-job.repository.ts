import { randomUUID } from 'node:crypto';
import { type Page, stringifyClean, type EvalJob, type EvalJobQuery } from '@app/protocol';
import type { Database } from '../database/database.js';
import { Table } from '../database/table.js';
import { EvalJobRow } from '../entities/eval-job.entity.js';
import { isId } from '../ids.js';
import type { Queue } from '../queue/queue.js';
import { readPage, whereEqual } from './paging.js';

export class EvalJobRepository {
  private readonly table: Table<EvalJobRow>;

  constructor(
    private readonly database: Database,
    private readonly queue: Queue,
  ) {
    this.table = new Table(database.orm, EvalJobRow);
  }

  /** With its job, if it is to run. False when its id is taken, or one of its kind is running. */
  add(evalJob: EvalJob): Promise<boolean> {
    return this.database.transaction(async (sql) => {
      const insert = `${this.table.insert('$1')} ON CONFLICT DO NOTHING RETURNING id`;
      const isNew = (await sql.rows(insert, [stringifyClean([evalJob])])).length > 0;
      if (isNew && evalJob.status === 'running')
        await this.queue.add([{ queue: 'study', id: randomUUID(), data: { studyId: evalJob.id } }], sql);
      return isNew;
    });
  }

  async save(evalJob: EvalJob): Promise<void> {
    await this.database.rows(this.table.upsert('$1', 'true'), [stringifyClean([evalJob])]);
  }

  async find(id: string): Promise<EvalJob | null> {
    return isId(id) ? this.database.orm.manager.findOneBy(EvalJobRow, { id }) : null;
  }

  /** Newest first. */
  list(query: EvalJobQuery): Promise<Page<EvalJobRow>> {
    return readPage(
      whereEqual(this.database.orm.createQueryBuilder(EvalJobRow, 's'), { kind: query.kind }),
      query,
      'DESC',
    );
  }
}
