import { cp, mkdtemp } from 'node:fs/promises';
import { join } from 'node:path';
import { inject } from 'vitest';
import { createDatabase } from './postgres.js';

/** Undefined where Postgres is not installed. Use it with `describe.skipIf`. */
export const postgresUrl = inject('postgresUrl');

export function scratchFolder(): Promise<string> {
  return mkdtemp(join(inject('scratch'), 'dir-'));
}

export async function embeddedDatabase(): Promise<{ directory: string }> {
  const directory = await scratchFolder();
  await cp(join(inject('scratch'), 'blank'), join(directory, 'postgres'), { recursive: true });
  return { directory };
}

export async function serverDatabase(): Promise<{ url: string }> {
  if (!postgresUrl) throw new Error('This test needs Postgres, and should have been skipped.');
  return { url: await createDatabase(postgresUrl) };
}

/** For a test that holds on both: a Postgres server's if there is one, unless TEST_DATABASE=embedded. */
export function anyDatabase(): Promise<{ url: string } | { directory: string }> {
  return postgresUrl && process.env.TEST_DATABASE !== 'embedded' ? serverDatabase() : embeddedDatabase();
}
