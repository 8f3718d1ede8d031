import { expect, it } from 'vitest';
import type { Case } from '@app/protocol';
import { pseudonymised } from './pseudonyms.js';

function exported(output: unknown, text: string, user?: Case['user']): Case {
  const call = { type: 'call', tool: 'find', arguments: {}, outcome: 'ok', output } as const;
  return pseudonymised({ id: 'a', user, history: [call], messages: [text] }, []);
}

const saidIn = ({ messages }: Case): string | undefined => messages?.[0]?.replace(/Redacted\d+/g, 'X');

it.each<unknown>([
  { customer: { name: 'Marta Kowalska' } },
  { 'customer.name': 'Marta Kowalska' },
  { recipient: 'Marta Kowalska' },
  { recipient: 'Marta Kowalska <marta@shop.example>' },
  { passenger_name: 'KOWALSKA, MARTA' },
  { PASSENGER_NAME: 'KOWALSKA/MARTA' },
  { cardHolderName: 'Dr. Marta Kowalska' },
  { guests: ['marta kowalska'] },
  { passengers: [{ name: { first: 'Marta', last: 'Kowalska' } }] },
  { contact_details: { displayName: 'Marta Kowalska-Nowak' } },
  { name: 'Márta Kowalska', email: 'm@shop.example' },
  '{"customer": {"name": "Marta Kowalska", "more": "and so o',
])('the name in %j is replaced, and so is each part of it', (output) => {
  const one = exported(output, 'Thanks Marta. Is marta Ms Kowalska?');
  expect(saidIn(one)).toBe('Thanks X. Is X Ms X?');
  expect(JSON.stringify(one)).not.toMatch(/m[aá]rta|kowalska/i);
});

it.each<unknown>([
  { product: { name: 'Blue Kettle' } },
  { tool_name: 'Kettle', file_name: 'Blue' },
  { customer: { plan: { name: 'Blue' }, tier: 'Kettle' } },
  { note_to_customer: 'Sorry for the delay' },
  { sender: 'Agent', owner: 'billing', customer: 'cus_81', passengers: 2 },
])('%j names no person, and stays', (output) => {
  expect(exported(output, 'A Blue Kettle').history).toMatchObject([{ output }]);
});

it('a first name has the pseudonym that it has in the full name', () => {
  const { user, messages } = exported({}, 'Thanks İrem. The van is here.', { name: 'İrem van Dijk' });
  expect(user?.name).toMatch(/^Redacted\d+ Redacted\d+$/);
  expect(messages).toEqual([`Thanks ${user?.name?.split(' ')[0]}. The van is here.`]);
});

it.each([
  ['I will refund it, and you may keep it.', 'I will refund it, and you may keep it.'],
  ['Will it come in May? May I ask? I WILL wait.', 'Will it come in May? May I ask? I WILL wait.'],
  ['On May 3, 3 May or the 3rd of May', 'On May 3, 3 May or the 3rd of May'],
  ['Thanks, will do.', 'Thanks, will do.'],
  ['This is Will May, or will may.', 'This is X X, or X X.'],
  ['Thanks Will, it will come on May 3.', 'Thanks X, it will come on May 3.'],
  ["Will called. Mr May is Will's name. thanks will!", "X called. Mr X is X's name. thanks X!"],
  ['will_may_81', 'X_X_81'],
])('for Will May, %j becomes %j', (text, expected) => {
  expect(saidIn(exported({}, text, { name: 'Will May' }))).toBe(expected);
});

it('a name that is a word is replaced where it is a whole value', () => {
  const one = exported({ first_name: 'Will', last_name: 'MAY' }, 'I will fly in May.');
  expect(JSON.stringify(one.history)).not.toMatch(/will|may/i);
  expect(one.messages).toEqual(['I will fly in May.']);
});
