import { Batcher } from './batcher.js';
import type { Database, Sql } from './database.js';

/**
 * A query that many sessions make at once, each with its own parameters. The query reads them as `asked.name`, and
 * its rows come back as JSON, so a time is a string.
 */
export class Lookup<Asked extends object, Row> {
  private readonly text: string;
  private readonly batcher: Batcher<Asked, Row[]>;

  constructor(database: Database, types: NoInfer<Record<keyof Asked, string>>, query: string) {
    const columns = Object.entries<string>(types).map(([name, type]) => `"${name}" ${type}`);
    this.text = `SELECT (SELECT coalesce(json_agg(found), '[]') FROM (${query}) found) AS rows
      FROM json_to_recordset($1) AS asked(ordinal integer${columns.map((column) => `, ${column}`).join('')})
      ORDER BY asked.ordinal`;
    this.batcher = new Batcher((batch) => this.run(database, batch));
  }

  /** With `transaction`, it runs alone in that transaction. */
  async rows(asked: Asked, transaction?: Sql): Promise<Row[]> {
    return transaction ? (await this.run(transaction, [asked])).flat() : this.batcher.add(asked);
  }

  private async run(sql: Sql, batch: Asked[]): Promise<Row[][]> {
    const parameters = JSON.stringify(batch.map((asked, ordinal) => ({ ...asked, ordinal })));
    return (await sql.prepared<{ rows: Row[] }>(this.text, [parameters])).map(({ rows }) => rows);
  }
}
