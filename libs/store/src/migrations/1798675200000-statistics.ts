import type { MigrationInterface, QueryRunner } from 'typeorm';

const TABLES = `
CREATE TABLE countersign.run_totals (period bigint NOT NULL, status text NOT NULL, failure text, count integer NOT NULL);
CREATE TABLE countersign.usage_totals (
  period bigint NOT NULL, purpose text NOT NULL, model text, "isFree" boolean,
  count integer NOT NULL, "inputTokens" double precision, "outputTokens" double precision, cost double precision
);
CREATE TABLE countersign.call_totals (
  period bigint NOT NULL, tool text NOT NULL, agent text NOT NULL, target text, outcome text, count integer NOT NULL
);
CREATE TABLE countersign.approval_totals (
  period bigint NOT NULL, rule text, "holdsBack" boolean NOT NULL, status text NOT NULL, edited boolean NOT NULL, verdict text,
  count integer NOT NULL, waits bytea
);
CREATE TABLE countersign.untotalled_rows (period bigint NOT NULL, id text COLLATE "C" NOT NULL);
CREATE TABLE countersign.stale_periods (period bigint NOT NULL);
CREATE TABLE countersign.totals_progress (until bigint PRIMARY KEY);
INSERT INTO countersign.totals_progress VALUES (0);
`;

/** Logical replication refuses to delete from a table that has no key, unless it is told to use the whole row. */
const BY_PERIOD = [
  'run_totals',
  'usage_totals',
  'call_totals',
  'approval_totals',
  'untotalled_rows',
  'stale_periods',
].map(
  (table) => `CREATE INDEX ${table}_by_period ON countersign.${table} (period);
    ALTER TABLE countersign.${table} REPLICA IDENTITY FULL;`,
);

/** A period is five minutes, and is named by the millisecond at which it begins. */
const PERIODS = `
CREATE FUNCTION countersign.period_of(id text) RETURNS bigint LANGUAGE sql IMMUTABLE AS $$
  SELECT ('x' || substring(id FROM '_([0-9a-f]{12})'))::bit(48)::bigint / 300000 * 300000 $$;
CREATE FUNCTION countersign.period_of(at timestamptz) RETURNS bigint LANGUAGE sql STABLE AS $$
  SELECT floor(date_part('epoch', at) / 300)::bigint * 300000 $$;
`;

/** A trigger, so that it holds whichever release deletes. The marks have no key, so that no deletion waits for another. */
const ON_DELETE = `
CREATE FUNCTION countersign.outdate_totals() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  INSERT INTO countersign.stale_periods SELECT period FROM (
    SELECT countersign.period_of(at) FROM countersign.events WHERE "sessionId" = OLD.id
    UNION SELECT countersign.period_of(id) FROM countersign.runs WHERE "sessionId" = OLD.id
    UNION SELECT countersign.period_of(id) FROM countersign.calls WHERE "sessionId" = OLD.id
    UNION SELECT countersign.period_of(id) FROM countersign.approvals WHERE "sessionId" = OLD.id
  ) touched(period) WHERE period IS NOT NULL;
  RETURN OLD;
END $$;
CREATE TRIGGER outdate_totals BEFORE DELETE ON countersign.sessions
  FOR EACH ROW EXECUTE FUNCTION countersign.outdate_totals();
`;

/** The tables start empty, and `TotalsBuilder` fills them while the nodes serve. */
export class Statistics1798675200000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query([TABLES, ...BY_PERIOD, PERIODS, ON_DELETE].join(''));
  }

  down(): Promise<void> {
    return Promise.reject(new Error('To go back, import an export that the earlier release made.'));
  }
}
