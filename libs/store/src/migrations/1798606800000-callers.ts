import type { MigrationInterface, QueryRunner } from 'typeorm';

/** A node of format 1 cannot list a compact call. One may be running unless this transaction made the database, so calls stay whole for a week. */
const WHOLE_CALLS = `INSERT INTO countersign.settings (name, value)
  SELECT 'whole calls until', to_json(now() + interval '7 days') #>> '{}'
  WHERE EXISTS (SELECT FROM countersign.migrations WHERE NOT xmin = pg_current_xact_id()::xid)`;

export class Callers1798606800000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query('ALTER TABLE countersign.sessions ADD caller json');
    await runner.query(WHOLE_CALLS);
  }

  down(): Promise<void> {
    return Promise.reject(new Error('To go back, import an export that the earlier release made.'));
  }
}
