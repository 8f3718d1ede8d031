import { Database, type ErrorReporter } from './database.js';
import { errorCode, StoreError } from './store-error.js';

const DEFAULT_POOL_SIZE = 10;
/** The default of 10 seconds would have every burst connect and prepare its statements again. */
const IDLE_MS = 300_000;

export async function connectToServer(
  { url, poolSize = DEFAULT_POOL_SIZE }: { url: string; poolSize?: number },
  report: ErrorReporter,
): Promise<Database> {
  if (!/^postgres(ql)?:\/\//.test(url)) {
    throw new StoreError(
      'The database URL must start with postgres://. Fix DATABASE_URL or `databaseUrl`, or unset it.',
    );
  }
  try {
    const pool = { connectionString: url, max: poolSize, connectionTimeoutMillis: 10_000, keepAlive: true };
    return await Database.connect({ ...pool, idleTimeoutMillis: IDLE_MS, application_name: 'countersign' }, report);
  } catch (error) {
    const place = URL.canParse(url) ? ` at ${new URL(url).host}` : '';
    const cause = (error instanceof Error && error.message) || errorCode(error);
    throw new StoreError(
      `Cannot connect to Postgres${place}: ${cause}. Start it or fix DATABASE_URL; unset that to use the embedded database.`,
      { cause: error },
    );
  }
}
