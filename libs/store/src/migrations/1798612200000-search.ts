import type { MigrationInterface, QueryRunner } from 'typeorm';

/**
 * The three characters that start at each place in a text, and the last two and the last one. A `tsvector` holds at most
 * a megabyte, so a text that might not fit gets the one key LONG.
 */
const TRIGRAMS = `
CREATE FUNCTION countersign.trigrams(plain text) RETURNS tsvector LANGUAGE plpgsql IMMUTABLE STRICT AS $$
DECLARE
  letters text[];
BEGIN
  IF length(plain) > 50000 THEN RETURN array_to_tsvector(ARRAY['LONG']); END IF;
  letters := string_to_array(plain, NULL);
  RETURN array_to_tsvector(ARRAY(SELECT concat(a, b, c) FROM unnest(letters, letters[2:], letters[3:]) AS gram(a, b, c)));
END $$`;

/** The indexes over this function are left to `SearchIndexer`: built in this transaction, they would stop every write. */
export class Search1798612200000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(TRIGRAMS);
  }

  down(): Promise<void> {
    return Promise.reject(new Error('To go back, import an export that the earlier release made.'));
  }
}
