import type { Sql } from './database/database.js';
import { StoreError } from './database/store-error.js';
import { SCHEMA } from './entities/columns.js';

/* Two apps on one database would answer each other's customers and drop each other's calls, so a database has one. */

/** What a config calls its app, and what it used to. */
export interface AppNames {
  app?: string;
  renamed: { app?: string };
}

/** `owner` is the app that the data belongs to, if it has been named. */
export function refuseOtherApp(owner: string | undefined, { app, renamed }: AppNames): void {
  if (owner === undefined || owner === app || (app !== undefined && owner === renamed.app)) return;
  const [name, key] = [JSON.stringify(owner), `app: ${JSON.stringify(owner)}`];
  const [has, fix] = app ? [`is ${JSON.stringify(app)}`, `renamed: { ${key} }`] : ['names no app', key];
  throw new StoreError(
    `This database belongs to the app ${name}, and the config ${has}. Give this app a database of its own, or if it is the same app, add \`${fix}\` to the config.`,
  );
}

export async function appOf(sql: Sql): Promise<string | undefined> {
  const [row] = await sql.rows<{ value: string }>(`SELECT value FROM ${SCHEMA}.settings WHERE name = 'app'`);
  return row?.value;
}

/** Names the database if it has no name, or has `former`. Returns the name that it has then. */
export async function nameIfFree(sql: Sql, app: string, former?: string): Promise<string | undefined> {
  const [row] = await sql.rows<{ value: string }>(
    `INSERT INTO ${SCHEMA}.settings AS kept (name, value) VALUES ('app', $1)
     ON CONFLICT (name) DO UPDATE SET value = CASE WHEN kept.value = $2 THEN $1 ELSE kept.value END RETURNING value`,
    [app, former],
  );
  return row?.value;
}

/** Changes nothing, and needs no tables, so that another app's database is refused before it is migrated. */
export async function checkApp(sql: Sql, names: AppNames): Promise<void> {
  const tables = await sql.rows(
    `SELECT FROM information_schema.tables WHERE table_schema = '${SCHEMA}' AND table_name = 'settings'`,
  );
  if (tables.length > 0) refuseOtherApp(await appOf(sql), names);
}

/** Of two apps that start together on a new database, one gets it. */
export async function claimForApp(sql: Sql, names: AppNames): Promise<void> {
  refuseOtherApp(await (names.app ? nameIfFree(sql, names.app, names.renamed.app) : appOf(sql)), names);
}
