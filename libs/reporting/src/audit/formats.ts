import { stringify } from 'csv-stringify/sync';
import { isObject, type JsonObject, type SessionEvent } from '@app/protocol';

const EVENT_COLUMNS = ['at', 'sessionId', 'seq', 'runId', 'type'];
const DATA_COLUMNS = [
  'callId',
  'approvalId',
  'agent',
  'tool',
  'arguments',
  'action',
  'rule',
  'configVersion',
  'digest',
  'decision',
  'status',
  'outcome',
  'reason',
  'note',
];
const COLUMNS = [...EVENT_COLUMNS, ...DATA_COLUMNS, 'byId', 'byName', 'other'];

/** A spreadsheet runs a cell that starts like a formula, even after spaces or in full-width letters. */
function asText(value: string): string {
  return /^[\s\p{Cc}\p{Cf}]*[=+\-@＝＋－＠]|^[\t\r]/u.test(value) ? `'${value}` : value;
}

function rowOf({ data, ...event }: SessionEvent): JsonObject {
  const { by, ...fields }: JsonObject = data;
  const other = Object.entries(fields).filter(([name]) => !DATA_COLUMNS.includes(name));
  const person = isObject(by) ? { byId: by.id, byName: by.name } : {};
  return { ...fields, ...event, ...person, other: other.length > 0 ? Object.fromEntries(other) : undefined };
}

export async function* asJsonLines(events: AsyncIterable<SessionEvent>): AsyncGenerator<string> {
  for await (const event of events) yield `${JSON.stringify(event)}\n`;
}

/** With a byte order mark, without which Excel misreads anything but ASCII. */
export async function* asCsv(events: AsyncIterable<SessionEvent>): AsyncGenerator<string> {
  const options = {
    columns: COLUMNS,
    record_delimiter: 'windows',
    quoted_string: true,
    cast: { string: asText },
  } as const;
  yield `\ufeff${COLUMNS.join(',')}\r\n`;
  for await (const event of events) yield stringify([rowOf(event)], options);
}
