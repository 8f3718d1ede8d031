import { Tokens } from '@app/identity';
import { readSecret } from '@app/store';
import { databaseOf, type DataOptions, environment, reportToStandardError } from './options.js';

/** Signs with the secret that `serve` would use here. */
export async function tokensOf(options: DataOptions): Promise<Tokens> {
  return new Tokens(
    options.secret ??
      environment('COUNTERSIGN_SECRET') ??
      (await readSecret(databaseOf(options), reportToStandardError)),
  );
}
