import type { Database, DatabaseLocation, ErrorReporter } from './database.js';
import { connectToServer } from './server.js';

export async function openDatabase(location: DatabaseLocation, report: ErrorReporter): Promise<Database> {
  if ('url' in location) return connectToServer(location, report);
  // Loaded on demand: a node on a Postgres server has no use for PGlite.
  const { openEmbedded } = await import('./embedded.js');
  return openEmbedded(location.directory, report);
}
