import type { MigrationInterface, QueryRunner } from 'typeorm';

export class Callers1798606800000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query('ALTER TABLE countersign.sessions ADD caller json');
  }

  down(): Promise<void> {
    return Promise.reject(new Error('To go back, import an export that the earlier release made.'));
  }
}
