import { existsSync } from 'node:fs';
import { ConfigError } from '@app/config';
import { nameSchema } from '@app/protocol';
import { durationOf } from '../duration.js';
import { databaseOf, type DataOptions, environment } from '../options.js';
import { tokensOf } from '../tokens.js';

interface TokenOptions extends DataOptions {
  name?: string;
  roles?: string[];
  expiresIn: string;
}

export async function token(id: string, options: TokenOptions): Promise<void> {
  if (!nameSchema.safeParse(id).success) throw new ConfigError("The user's id must be 1 to 256 characters.");
  const lifetime = durationOf('--expires-in', options.expiresIn);
  const database = databaseOf(options);
  // Run in the wrong folder, this would quietly sign with a secret that no server has.
  if (!environment('COUNTERSIGN_SECRET') && 'directory' in database && !existsSync(database.directory))
    console.error(
      `countersign: ${database.directory} is new, so only a server with that --data-dir will accept this token.`,
    );
  console.log(await (await tokensOf(options)).sign({ id, name: options.name, roles: options.roles }, lifetime));
}
