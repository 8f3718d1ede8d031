import type { MigrationInterface, QueryRunner } from 'typeorm';

export class Review1798592400000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(
      'ALTER TABLE countersign.approvals ADD findings json, ADD guidance text, ADD advice json, ADD edits json',
    );
  }

  down(): Promise<void> {
    return Promise.reject(new Error('To go back, import an export that the earlier release made.'));
  }
}
