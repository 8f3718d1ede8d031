import type { MigrationInterface, QueryRunner } from 'typeorm';
import { SESSION_TABLES } from './first-format/session-tables.js';
import { SHARED_TABLES } from './first-format/shared-tables.js';

/** Rows leave these tables only with their whole session, and then its row has gone first. */
const APPEND_ONLY = `
CREATE FUNCTION countersign.refuse_change() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  IF TG_OP = 'DELETE' THEN
    IF NOT EXISTS (SELECT FROM countersign.sessions WHERE id = OLD."sessionId") THEN RETURN OLD; END IF;
  END IF;
  RAISE EXCEPTION 'countersign.% is append-only', TG_TABLE_NAME;
END $$;
CREATE TRIGGER append_only BEFORE UPDATE OR DELETE ON countersign.events
  FOR EACH ROW EXECUTE FUNCTION countersign.refuse_change();
CREATE TRIGGER append_only BEFORE UPDATE OR DELETE ON countersign.history
  FOR EACH ROW EXECUTE FUNCTION countersign.refuse_change();
`;

export class FirstFormat1798156800000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(SESSION_TABLES);
    await runner.query(SHARED_TABLES);
    await runner.query(APPEND_ONLY);
  }

  down(): Promise<void> {
    return Promise.reject(new Error('There is no format before the first.'));
  }
}
