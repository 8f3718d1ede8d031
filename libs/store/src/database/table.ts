import type { DataSource, EntityMetadata, ObjectType } from 'typeorm';

const quoted = (names: string[], prefix = ''): string => names.map((name) => `${prefix}"${name}"`).join(', ');

/** SQL fragments that move an entity's rows as JSON, so that one statement can read or write several tables. */
export class Table<Row extends object> {
  readonly name: string;
  readonly columns: string;
  readonly keys: string;
  private readonly names: string[];
  private readonly converted: EntityMetadata['columns'];

  constructor(orm: DataSource, entity: ObjectType<Row>) {
    const metadata = orm.getMetadata(entity);
    this.name = metadata.tablePath;
    this.names = metadata.columns.filter((column) => !column.isVirtualProperty).map((column) => column.databaseName);
    this.columns = quoted(this.names);
    this.keys = quoted(metadata.primaryColumns.map((column) => column.databaseName));
    this.converted = metadata.columns.filter((column) => column.transformer);
  }

  /** Selects the rows of a JSON array. */
  select(parameter: string): string {
    return `SELECT ${this.columns} FROM json_populate_recordset(null::${this.name}, ${parameter})`;
  }

  insert(parameter: string, condition = 'true'): string {
    return `INSERT INTO ${this.name} (${this.columns}) ${this.select(parameter)} WHERE ${condition}`;
  }

  upsert(parameter: string, condition: string): string {
    return this.upsertFrom(`(${this.select(parameter)} WHERE ${condition}) given`);
  }

  upsertFrom(source: string): string {
    return `INSERT INTO ${this.name} (${this.columns}) SELECT ${this.columns} FROM ${source}
      ON CONFLICT (${this.keys}) DO UPDATE SET (${this.columns}) = ROW(${quoted(this.names, 'excluded.')})`;
  }

  /** Makes a row that came through `to_json` look like one that TypeORM read. */
  readonly revive = (row: Row): Row => {
    for (const { propertyName, transformer } of this.converted) {
      for (const step of [transformer].flat())
        Reflect.set(row, propertyName, step?.from(Reflect.get(row, propertyName)));
    }
    return row;
  };
}
