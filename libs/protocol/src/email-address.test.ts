import { expect, it } from 'vitest';
import { acceptanceSchema, newAccountSchema, resetSchema, signInSchema } from './account.js';
import { addressedBy, mailboxOf, readAddress } from './email-address.js';
import { parseInput } from './refusal.js';

const FORMS = [newAccountSchema, acceptanceSchema, signInSchema, resetSchema];
const rest = { roles: [], invitation: 'secret', password: 'correct horse battery' };

it.each([
  '<bo@example.com>',
  'bo@example.com,',
  'bo@example.com.',
  'bo@example.com-',
  '_bo@example.com_',
  '|bo@example.com',
  ' BO@example.com;\r\n',
  'Bo Li <bo@example.com>',
  '"Li, Bo" <bo@example.com>;',
  "'bo@example.com' <bo@example.com>",
  'Bo Li [mailto:bo@example.com]',
  'bo@example.com<mailto:bo@example.com>',
  '[bo@example.com](mailto:bo@example.com)',
  'Bo Li (bo@example.com)',
  'bo@example.com (Bo Li)',
  'mailto:bo@example.com?subject=Hello',
  'E-mail: bo@example.com',
  '“bo@example.com”',
  "'bo@example.com",
  '`bo@example.com`',
  '- bo@example.com',
  '\u202abo@exam\u00adple.com\u200b',
  'ｂｏ＠ｅｘａｍｐｌｅ．ｃｏｍ。',
])('every form takes %j for bo@example.com', (email) => {
  for (const form of [newAccountSchema, acceptanceSchema])
    expect(form.parse({ ...rest, email }).email).toBe('bo@example.com');
  for (const form of [signInSchema, resetSchema])
    expect(mailboxOf(form.parse({ ...rest, email }).email)).toBe('bo@example.com');
});

it.each([
  "o'brien+desk@example.com",
  '_bo@example.com',
  'zoë@müller.example',
  '用户@例子.中国',
  'root@localhost',
  'a@[::1]',
])('keeps %s', (address) => {
  expect(readAddress(address)).toEqual({ address });
});

it.each([
  ['bo@example.com, cy@example.com', 'has several'],
  ['Bo <bo@example.com>; Cy <cy@example.com>', 'has several'],
  ['bo li@example.com', 'such as ana@example.com'],
  ['bo', 'such as ana@example.com'],
  ['a@'.repeat(50_000), 'such as ana@example.com'],
])('every form refuses what is not one address (%#)', (email, message) => {
  for (const form of FORMS) expect(() => parseInput(form, { ...rest, email })).toThrow(message);
});

it.each(['bo@example,com', 'bo,li@example.com', 'bo@example..com', 'bo@example.com/about'])(
  'nobody is invited as %s, though an account that has it still signs in',
  (email) => {
    expect(FORMS.map((form) => form.safeParse({ ...rest, email }).success)).toEqual([false, false, true, true]);
  },
);

it.each([
  ['bo@example.com', ['<bo@example.com>']],
  ['cy@example.com', ['cy@example.com']],
  ['<cy@example.com>', ['cy@example.com']],
  ['CY@example.com,', ['cy@example.com,']],
  ['di@example,com', ['di@example,com']],
  ['ed@müller.example', ['ed@xn--mller-kva.example']],
  ['di@example.com', []],
])('among stored addresses, %s means %j', (typed, meant) => {
  const stored = [
    '<bo@example.com>',
    'cy@example.com,',
    'cy@example.com',
    'di@example,com',
    'ed@xn--mller-kva.example',
  ];
  expect(addressedBy(typed, [...stored, null], (address) => address)).toEqual(meant);
});
