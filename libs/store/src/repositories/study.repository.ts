import { randomUUID } from 'node:crypto';
import { type Page, stringifyClean, type Study, type StudyQuery } from '@app/protocol';
import type { Database } from '../database/database.js';
import { Table } from '../database/table.js';
import { StudyRow } from '../entities/study.entity.js';
import { isId } from '../ids.js';
import type { Queue } from '../queue/queue.js';
import { readPage, whereEqual } from './paging.js';

export class StudyRepository {
  private readonly table: Table<StudyRow>;

  constructor(
    private readonly database: Database,
    private readonly queue: Queue,
  ) {
    this.table = new Table(database.orm, StudyRow);
  }

  /** With its job, if it is to run. False when its id is taken, or one of its kind is running. */
  add(study: Study): Promise<boolean> {
    return this.database.transaction(async (sql) => {
      const insert = `${this.table.insert('$1')} ON CONFLICT DO NOTHING RETURNING id`;
      const isNew = (await sql.rows(insert, [stringifyClean([study])])).length > 0;
      if (isNew && study.status === 'running')
        await this.queue.add([{ queue: 'study', id: randomUUID(), data: { studyId: study.id } }], sql);
      return isNew;
    });
  }

  async save(study: Study): Promise<void> {
    await this.database.rows(this.table.upsert('$1', 'true'), [stringifyClean([study])]);
  }

  async find(id: string): Promise<Study | null> {
    return isId(id) ? this.database.orm.manager.findOneBy(StudyRow, { id }) : null;
  }

  /** Newest first. */
  list(query: StudyQuery): Promise<Page<StudyRow>> {
    return readPage(
      whereEqual(this.database.orm.createQueryBuilder(StudyRow, 's'), { kind: query.kind }),
      query,
      'DESC',
    );
  }
}
