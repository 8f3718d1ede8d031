import { constants, existsSync } from 'node:fs';
import { copyFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { ConfigError, DEFAULT_CONFIG_FILES } from '@app/config';

const FILE = 'countersign.config.ts';

export async function init(): Promise<void> {
  const existing = DEFAULT_CONFIG_FILES.find((file) => existsSync(file));
  if (existing) throw new ConfigError(`${existing} is here already. Edit it, or run init in another folder.`);
  const root = dirname(createRequire(import.meta.url).resolve('countersign/package.json'));
  await copyFile(join(root, 'examples', 'starter', FILE), FILE, constants.COPYFILE_EXCL);
  console.log(
    `Wrote ${FILE}. Set OPENAI_API_KEY, or OPENAI_BASE_URL for a local model, and run \`countersign serve\`.`,
  );
}
