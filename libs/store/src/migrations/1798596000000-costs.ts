import type { MigrationInterface, QueryRunner } from 'typeorm';

const CHANGES = `
CREATE TABLE countersign.dry_run_costs (
  id text COLLATE "C" NOT NULL,
  purpose text NOT NULL,
  "evalJobId" text COLLATE "C",
  model text NOT NULL,
  tokens double precision NOT NULL,
  cost double precision NOT NULL,
  "createdAt" timestamptz NOT NULL,
  PRIMARY KEY (id)
);
CREATE INDEX dry_run_costs_by_job ON countersign.dry_run_costs ("evalJobId");
`;

export class Costs1798596000000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(CHANGES);
  }

  down(): Promise<void> {
    return Promise.reject(new Error('To go back, import an export that the earlier release made.'));
  }
}
