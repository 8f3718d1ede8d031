import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { scratchFolder } from '../support/database.js';

export async function fileWith(name: string, content: string | Buffer): Promise<string> {
  const file = join(await scratchFolder(), name);
  await writeFile(file, content);
  return file;
}
