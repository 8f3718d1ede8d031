import type { MigrationInterface, QueryRunner } from 'typeorm';

export class Notifications1798603200000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      ALTER TABLE countersign.deliveries
        ADD channel text, ADD topic text, ADD receipt json, ADD resends integer, ADD "triedAt" timestamptz,
        ADD "deliveredAt" timestamptz;
      ALTER TABLE countersign.accounts ADD "wantsMail" boolean;
      ALTER TABLE countersign.sessions ADD "seenSeq" integer`);
  }

  down(): Promise<void> {
    return Promise.reject(new Error('To go back, import an export that the earlier release made.'));
  }
}
