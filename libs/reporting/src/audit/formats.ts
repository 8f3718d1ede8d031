import { stringify } from 'csv-stringify/sync';
import { isObject, type JsonObject, type SessionEvent } from '@app/protocol';
import type { Action } from './actions.js';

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

const ACTION_COLUMNS = [
  'at',
  'customerId',
  'customerName',
  'customerEmail',
  'agent',
  'tool',
  'arguments',
  'proposedArguments',
  'edits',
  'action',
  'rule',
  'approvers',
  'approverEmails',
  'approvedVia',
  'approvedAt',
  'otherVotes',
  'outcome',
  'callId',
  'sessionId',
  'customerIssuer',
];

const listOf = (items: string[]): string | undefined => items.join('; ') || undefined;

function actionRowOf({ customer, edits, approvers, otherVotes, ...action }: Action): object {
  return {
    ...action,
    customerId: customer.id,
    customerName: customer.name,
    customerEmail: customer.email,
    customerIssuer: customer.issuer,
    edits: listOf(edits.map(({ by, from, to }) => `${by.name}: ${JSON.stringify(from)} to ${JSON.stringify(to)}`)),
    approvers: listOf(approvers.map(({ name }) => name)),
    approverEmails: listOf(approvers.map(({ email }) => email ?? '(none)')),
    approvedVia: listOf(approvers.map(({ via }) => via ?? '(not recorded)')),
    approvedAt: approvers.at(-1)?.at,
    otherVotes: listOf(
      otherVotes.map(({ name, decision, reason }) => [name, decision, reason].filter(Boolean).join(': ')),
    ),
  };
}

export async function* asJsonLines(rows: AsyncIterable<object>): AsyncGenerator<string> {
  for await (const row of rows) yield `${JSON.stringify(row)}\n`;
}

/** With a byte order mark, without which Excel misreads anything but ASCII. */
function csvOf<Item>(
  columns: string[],
  flatten: (item: Item) => object,
): (items: AsyncIterable<Item>) => AsyncGenerator<string> {
  const options = { columns, record_delimiter: 'windows', quoted_string: true, cast: { string: asText } } as const;
  return async function* (items) {
    yield `\ufeff${columns.join(',')}\r\n`;
    for await (const item of items) yield stringify([flatten(item)], options);
  };
}

export const eventsAsCsv = csvOf(COLUMNS, rowOf);
export const actionsAsCsv = csvOf(ACTION_COLUMNS, actionRowOf);
