import { existsSync } from 'node:fs';
import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Client } from '@app/client';
import { ConfigError, DEFAULT_CONFIG_FILES, importConfig } from '@app/config';
import { caseFileOf, casesFolderOf, DEFAULT_CASES_FOLDER, type ImportOptions, importTranscripts } from '@app/evals';
import { CASE_SOURCE_ID, type CaseFile, type CaseKind, hasChecks, isObject } from '@app/protocol';
import { settingsOf } from '@app/engine';
import { eventsOf, printList, readAll } from '../list.js';
import { Mistake } from '../mistake.js';
import type { ListOptions, RemoteOptions } from '../options.js';
import { count, printJson, printLine, printNote, shorten, timeOf } from '../print.js';
import { withClient } from '../remote.js';

interface Writing {
  out?: string;
  config?: string;
  json?: boolean;
}

type AddOptions = RemoteOptions & Writing & { all?: boolean; kind?: CaseKind };

export function list(options: ListOptions & { kind?: CaseKind }): Promise<void> {
  return withClient(options, ({ evals }) =>
    printList(options, {
      read: (page) => evals.sources({ ...page, kind: options.kind }),
      columns: {
        ID: ({ id }) => id,
        WHEN: ({ at }) => timeOf(at),
        KIND: ({ kind }) => kind,
        TOOL: ({ tool }) => tool,
        REASON: ({ reason }) => reason && shorten(reason, 60),
      },
      none: 'There are no rejections, edits, thumbs down or failed runs.',
    }),
  );
}

/** Where `countersign eval` will look. These commands need no config, so one that nobody named need not load. */
async function folderFor({ out, config }: Writing): Promise<string> {
  if (out !== undefined) return out;
  if (config === undefined && !DEFAULT_CONFIG_FILES.some((name) => existsSync(name))) return DEFAULT_CASES_FOLDER;
  try {
    return casesFolderOf(settingsOf(await importConfig(config)));
  } catch (error) {
    if (config !== undefined || !(error instanceof ConfigError)) throw error;
    printNote(`The config could not say where cases go, so they go to ${DEFAULT_CASES_FOLDER}. ${error.message}`);
    return DEFAULT_CASES_FOLDER;
  }
}

/** A file that is there is left alone, since a builder may have edited it. */
async function write(files: CaseFile[], options: Writing): Promise<void> {
  const out = await folderFor(options);
  const written: string[] = [];
  for (const { name, yaml } of files) {
    const path = join(out, name);
    try {
      await mkdir(out, { recursive: true });
      await writeFile(path, yaml, { flag: 'wx' });
      written.push(path);
    } catch (error) {
      if (!isObject(error) || error.code !== 'EEXIST' || error.syscall === 'mkdir')
        throw new Mistake(`${path} could not be written (${String(error)}). Pass another --out.`, { cause: error });
      printNote(`${path} is there already, and is left as it is.`);
    }
  }
  const unchecked = files.filter((file) => !hasChecks(file.case)).length;
  if (unchecked > 0)
    printNote(`There is no check in ${count(unchecked, 'case')}. Add an \`expect\`, without which a case cannot pass.`);
  if (options.json) return printJson({ files: written });
  for (const path of written) printLine(path);
  printNote(`Wrote ${count(written.length, 'case')}. Read each for personal data before you commit it.`);
}

async function sourcesFor(client: Client, id: string, kind?: CaseKind): Promise<string[]> {
  const { evals, approvals } = client;
  if (CASE_SOURCE_ID.test(id)) return [id];
  if (id.startsWith('ses_'))
    return (await readAll((page) => evals.sources({ ...page, sessionId: id, kind }))).map((one) => one.id);
  if (!id.startsWith('apr_'))
    throw new Mistake(`"${id}" is no id from \`cases list\`, and no card's or session's. Check it.`);
  const { sessionId } = await approvals.get(id);
  for (const { type, data, seq } of await eventsOf(client, sessionId))
    if (type === 'approval.resolved' && data.approvalId === id) return [`${sessionId}-${seq}`];
  throw new Mistake(`${id} has not been decided. Make a case of it once it has.`);
}

export async function add(ids: string[], options: AddOptions): Promise<void> {
  const { all, kind } = options;
  if (ids.length === 0 && !all)
    throw new Mistake('Name what to make cases of, from `countersign cases list`, or pass --all.');
  const files = await withClient(options, async (client) => {
    const sources = all ? (await readAll((page) => client.evals.sources({ ...page, kind }))).map(({ id }) => id) : [];
    for (const id of ids) sources.push(...(await sourcesFor(client, id, kind)));
    return casesFrom(client, sources);
  });
  await write(files, options);
}

/** A source at which no agent had taken a step is passed over, with a note. */
export async function casesFrom({ evals }: Client, sourceIds: string[]): Promise<CaseFile[]> {
  const files: CaseFile[] = [];
  for (const id of new Set(sourceIds)) {
    try {
      files.push(await evals.caseFrom(id));
    } catch (error) {
      if (!isObject(error) || error.code !== 'invalid') throw error;
      printNote(`${id} makes no case: no agent took a step there.`);
    }
  }
  return files;
}

export async function importFile(file: string, options: ImportOptions & Writing): Promise<void> {
  const files = await Promise.all((await importTranscripts(file, options)).map(caseFileOf));
  if (files.length === 0) throw new Mistake(`${file} holds no transcript. Check the path.`);
  const clash = files.find(({ name }, index) => files.findIndex((other) => other.name === name) < index);
  if (clash)
    throw new Mistake(`Two transcripts would both be written to ${clash.name}. Change the id "${clash.case.id}".`);
  await write(files, options);
}
