import { mkdir, writeFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { recordData } from './record-data.js';
import { Surface } from './surface.js';

const [checkout, folder] = process.argv.slice(2).map((path) => resolve(path));
if (!checkout || !folder) throw new Error('Name a built checkout of the release, and a new folder.');
await mkdir(folder, { recursive: true });
await writeFile(join(folder, 'surface.tsv'), String(await Surface.of(checkout)));
await recordData(checkout, folder);
