import { Readable } from 'node:stream';
import { describe, expect, it } from 'vitest';
import { exportData, importData, Store } from '@app/store';
import { postgresUrl, serverDatabase } from '../support/database.js';
import { query } from '../support/postgres.js';
import { apiOn, rigOn } from './managed.js';

async function start(database: { url: string }, app?: string, former?: string): Promise<void> {
  const names = { app, renamed: { app: former } };
  await (await Store.open(database, (error) => expect.fail(String(error)), names)).close();
}

describe.skipIf(!postgresUrl)('a database', () => {
  it('belongs to the first app that has a name, and then refuses another and one with none', async () => {
    const database = await serverDatabase();
    await start(database);
    await (await apiOn(database, { app: 'shop' })).stop();
    await expect(apiOn(database, { app: 'bank' })).rejects.toThrow(/belongs to the app "shop".* is "bank"/);
    await expect(apiOn(database)).rejects.toThrow(/names no app.*add `app: "shop"`/);
    await start(database, 'shop');
  });

  it('goes to one of two apps that start together', async () => {
    const database = await serverDatabase();
    const starts = await Promise.allSettled([start(database, 'shop'), start(database, 'bank')]);
    expect(starts.map(({ status }) => status).toSorted()).toEqual(['fulfilled', 'rejected']);
  });

  it('is not migrated by an app that it refuses', async () => {
    const database = await serverDatabase();
    await start(database, 'shop');
    await query(database.url, 'DROP SCHEMA countersign_jobs CASCADE');
    await expect(start(database, 'bank')).rejects.toThrow('belongs to');
    expect(await query(database.url, `SELECT FROM pg_namespace WHERE nspname = 'countersign_jobs'`)).toEqual([]);
  });

  it('follows a rename from its own name alone', async () => {
    const database = await serverDatabase();
    await start(database, 'shop');
    await expect(start(database, 'store', 'bank')).rejects.toThrow('add `renamed: { app: "shop" }`');
    await expect(start(database, undefined, 'shop')).rejects.toThrow('names no app');
    await (await apiOn(database, { app: 'store', renamed: { app: 'shop' } })).stop();
    await start(database, 'store');
    await expect(start(database, 'shop')).rejects.toThrow('belongs to the app "store"');
  });

  it("passes its name on through an export, which another app's database refuses", async () => {
    const [from, to, taken] = [await serverDatabase(), await serverDatabase(), await serverDatabase()];
    await Promise.all([start(from, 'shop'), start(taken, 'bank')]);
    let file = '';
    await exportData((await rigOn(from)).store, async (lines) => void (file += lines));
    const importInto = async (database: { url: string }) =>
      importData((await rigOn(database)).store, Readable.from(file.split('\n')));
    await expect(importInto(taken)).rejects.toThrow(/Nothing was imported.*"shop".*"bank"/);
    await importInto(to);
    await expect(start(to, 'bank')).rejects.toThrow('belongs to the app "shop"');
  });
});
