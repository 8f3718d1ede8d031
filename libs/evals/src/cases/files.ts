import { readdir, stat } from 'node:fs/promises';
import { basename, extname, join } from 'node:path';
import { ConfigError, messageOf } from '@app/config';
import { type Case, type CaseFile, caseSchema, isObject, isTooDeep, toJson } from '@app/protocol';
import { jsonLinesIn, type Located, parseLocated, readText } from './text-file.js';

export interface LoadedCase extends Case {
  /** Its file and line. */
  place?: string;
  /** The file and line of one of its parts. Not enumerable, so that a case stays plain data. */
  placeOf?: Located['placeOf'];
}

const JSON_LINES = /\.(jsonl|ndjson)$/i;
const CASE_FILE = /\.(ya?ml|jsonl|ndjson)$/i;

/** `areCases` has their checks read as they were typed. */
export async function recordsIn(file: string, { areCases = false } = {}): Promise<Located[]> {
  // Every server imports this file, and few read a case, so the YAML library is loaded on demand.
  const { jsonAsTyped, yamlAsTyped } = await import('./as-typed.js');
  const { yamlRecordsIn } = await import('./yaml-file.js');
  const text = await readText(file);
  // An editor that formats JSON spreads a record over lines, and some exporters call their JSON Lines `.json`.
  const isByLine = JSON_LINES.test(file) ? !/^\s*[[{]\s*\n/.test(text) : /^\s*\{".*\}\s*\n\{"/.test(text);
  const records = isByLine
    ? jsonLinesIn(file, areCases ? jsonAsTyped(text) : text)
    : yamlRecordsIn(file, text, areCases ? yamlAsTyped : undefined);
  const deep = records.find(({ value }) => isTooDeep(value));
  if (deep) throw new ConfigError(`${deep.placeOf()}: this is nested too deeply, or refers to itself.`);
  return records;
}

/** A file is taken whatever its name. In a folder, hidden files such as editors leave are passed over. */
async function findCaseFiles(path: string): Promise<string[]> {
  const found = await stat(path).catch((error: unknown) => {
    throw new ConfigError(`There are no cases at ${path} (${messageOf(error)}). Check the path.`, { cause: error });
  });
  if (!found.isDirectory()) return [path];
  const names = (await readdir(path, { recursive: true })).filter(
    (name) => CASE_FILE.test(name) && !/(^|[\\/])\./.test(name),
  );
  return names.sort().map((name) => join(path, name));
}

async function casesIn(file: string): Promise<LoadedCase[]> {
  const records = await recordsIn(file, { areCases: true });
  if (records.length === 0) throw new ConfigError(`${file}:1: there is no case in this file. Write one, or delete it.`);
  return records.map((record, index) => {
    const id = basename(file, extname(file)) + (records.length > 1 ? `-${index + 1}` : '');
    const value = isObject(record.value) ? toJson({ id, ...record.value }) : record.value;
    const one = { ...parseLocated(caseSchema, { ...record, value }), place: record.placeOf() };
    return Object.defineProperty(one, 'placeOf', { value: (path?: PropertyKey[]) => record.placeOf(path) });
  });
}

/** From files and folders. Rejects with a `ConfigError` that gives the file and the line of the first mistake. */
export async function loadCases(paths: string[]): Promise<LoadedCase[]> {
  const cases = new Map<string, LoadedCase>();
  for (const file of new Set((await Promise.all(paths.map(findCaseFiles))).flat())) {
    for (const one of await casesIn(file)) {
      const other = cases.get(one.id);
      if (other) throw new ConfigError(`${one.place}: the id "${one.id}" is also used at ${other.place}. Change one.`);
      cases.set(one.id, one);
    }
  }
  return [...cases.values()];
}

export async function caseFileOf(one: Case): Promise<CaseFile> {
  const { stringify } = await import('yaml');
  const name = `${one.id.replace(/[^\p{L}\p{N}_-]+/gu, '-').slice(0, 120)}.yaml`;
  return { name, yaml: stringify(toJson(one), { aliasDuplicateObjects: false, lineWidth: 120 }), case: one };
}
