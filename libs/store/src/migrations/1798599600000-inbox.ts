import type { MigrationInterface, QueryRunner } from 'typeorm';

export class Inbox1798599600000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query('ALTER TABLE countersign.sessions ADD wait json');
  }

  down(): Promise<void> {
    return Promise.reject(new Error('To go back, import an export that the earlier release made.'));
  }
}
