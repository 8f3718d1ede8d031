import { isUtf8 } from 'node:buffer';
import { readFile } from 'node:fs/promises';
import { z } from 'zod';
import { ConfigError, messageOf } from '@app/config';
import { isObject, parseMarked, UnheldNumber } from '@app/protocol';

/** A value that was read from a file. */
export interface Located {
  value: unknown;
  /** `file:line`, for the value or for a part of it. */
  placeOf(path?: PropertyKey[]): string;
}

const lineAt = (text: string, offset: number): number => text.slice(0, offset).split('\n').length;

/** UTF-8, or UTF-16 with a byte order mark, with any of the three line endings. */
export async function readText(file: string): Promise<string> {
  const bytes = await readFile(file).catch((error: unknown) => {
    throw new ConfigError(`${file} cannot be read (${messageOf(error)}). Check the path.`, { cause: error });
  });
  const { legacyHookDecode } = await import('@exodus/bytes/encoding-lite.js');
  const text = legacyHookDecode(bytes).replace(/\r\n?/g, '\n');
  // The decoder marks what it cannot read with U+FFFD, which a sound file may hold too.
  const unreadable = text.search(isUtf8(bytes) ? /\0/ : /[\0\ufffd]/);
  if (unreadable < 0) return text;
  throw new ConfigError(`${file}:${lineAt(text, unreadable)}: this is not UTF-8. Save the file as UTF-8.`);
}

/** A number that cannot be held is kept as a string of its digits, but for these, which only measure. */
export const MEASURES: unknown[] = ['reward', 'maxCost'];

function parseLine(line: string): unknown {
  const json = JSON.stringify(parseMarked(line), function (this: Record<string, unknown>, key: string, value: unknown) {
    return this[key] instanceof UnheldNumber && MEASURES.includes(key) ? Number(value) : value;
  });
  return JSON.parse(json);
}

const STRAYS: [RegExp, string][] = [
  [/^ *```/m, 'This is a Markdown fence, and no part of the data. Delete its lines.'],
  [/^ *\/\//m, 'A comment cannot start with // here. Delete it.'],
  [
    /^[ -]*(?:[\w"]+:)?(?! )\p{Zs}/mu,
    'There is a no-break space here, as copying from a page leaves. Type a plain one.',
  ],
];

/** For a text that did not parse: throws if it has a line that explains why better than the parser does. */
export function refuseStrays(file: string, text: string, more: typeof STRAYS = []): void {
  for (const [pattern, cause] of [...STRAYS, ...more]) {
    const at = text.search(pattern);
    if (at >= 0) throw new ConfigError(`${file}:${lineAt(text, at)}: ${cause}`);
  }
}

export function jsonLinesIn(file: string, text: string): Located[] {
  return text.split('\n').flatMap((line, index) => {
    const place = `${file}:${index + 1}`;
    try {
      // Trimming also drops the byte order marks that joining files leaves.
      return line.trim() === '' ? [] : [{ value: parseLine(line.trim()), placeOf: () => place }];
    } catch (error) {
      refuseStrays(file, text);
      throw new ConfigError(`${place}: this line is not JSON (${messageOf(error)}). Put each record on one line.`, {
        cause: error,
      });
    }
  });
}

/** For the slips that zod's own words would not explain. */
function plainWordsFor(issue: z.core.$ZodRawIssue): string | undefined {
  if (issue.code !== 'invalid_type') return undefined;
  const { input, expected } = issue;
  if (input === undefined) return 'is missing';
  if (input === null) return 'has no value. Give it one, or delete it';
  if (typeof input !== 'string')
    return isObject(input) && expected === 'string'
      ? 'must be text. If it has a colon or braces, put it in quotes'
      : undefined;
  return expected === 'number'
    ? `${JSON.stringify(input)} is text. Write a plain number, with no quotes, unit or comma`
    : undefined;
}

export function parseLocated<Schema extends z.ZodType>(schema: Schema, located: Located): z.output<Schema> {
  const parsed = schema.safeParse(located.value, { error: plainWordsFor });
  if (parsed.success) return parsed.data;
  const [issue] = parsed.error.issues.toSorted(
    (one, other) => Number(other.code === 'unrecognized_keys') - Number(one.code === 'unrecognized_keys'),
  );
  const path = [...(issue?.path ?? []), ...(issue?.code === 'unrecognized_keys' ? issue.keys.slice(0, 1) : [])];
  const problem = issue?.code === 'unrecognized_keys' ? 'is an unknown key' : issue?.message;
  throw new ConfigError(`${located.placeOf(path)}: ${[z.core.toDotPath(path), problem].filter(Boolean).join(': ')}.`);
}

/** A part of a value, as a value with a place of its own. */
export function partOf(whole: Located, root: PropertyKey[], value: unknown): Located {
  return { value, placeOf: (path = []) => whole.placeOf([...root, ...path]) };
}
