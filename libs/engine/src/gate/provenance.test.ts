import { expect, it } from 'vitest';
import type { SessionEvent } from '@app/protocol';
import { sourcesOf } from './provenance.js';

const event = (type: string, data: object) => ({ seq: 1, type, data }) as SessionEvent;
const originOf = (value: unknown, ...events: SessionEvent[]) => sourcesOf({ value }, events)[0]?.origin;

it.each<[unknown, string, string]>([
  [40, 'Refund $40.00, please.', 'customer'],
  [1200, 'It cost 1,200.', 'customer'],
  [40, '退款40元', 'customer'],
  ['a-1', 'Order A-1.', 'customer'],
  ['北京', '寄到北京市', 'customer'],
  [40, 'Refund 400 or 40.5 or 1,040', 'nowhere'],
  [7_300_000_000_000_000_000, 'Ticket 7300000000000000123', 'nowhere'],
  [1001, 'Order A-1001', 'nowhere'],
  ['A-1', 'Order A-12', 'nowhere'],
  ['card_77', 'Use credit_card_77', 'nowhere'],
  ['b@c.example', 'Write to a.b@c.example', 'nowhere'],
  ['.*', 'Anything', 'nowhere'],
])('%o in "%s" comes from %s', (value, text, origin) => {
  expect(originOf(value, event('message.user', { text }))).toBe(origin);
});

it('finds a value among the keys of JSON that a tool returned as text', () => {
  const output = '{"methods":{"gift_card_1":{"amount":12}}}';
  const finished = event('tool.finished', { callId: 'c', tool: 'profile', outcome: 'ok', output });
  expect(['gift_card_1', 12, 'gift_card_2'].map((value) => originOf(value, finished))).toEqual([
    'tool',
    'tool',
    'nowhere',
  ]);
});

it('finds a long id in JSON by its own digits', () => {
  const finished = event('tool.finished', {
    callId: 'c',
    tool: 't',
    outcome: 'ok',
    output: '{"id":7300000000000000123}',
  });
  expect(['7300000000000000123', 7.3e18].map((value) => originOf(value, finished))).toEqual(['tool', 'nowhere']);
});

it('does not let a tool vouch for a value that it was given', () => {
  const started = event('tool.started', { callId: 'c', tool: 'pay', arguments: { method: 'card_9' } });
  const finished = event('tool.finished', {
    callId: 'c',
    tool: 'pay',
    outcome: 'ok',
    output: 'Error: card_9 not found',
  });
  expect(originOf('card_9', started, finished)).toBe('nowhere');
});

it('names each nested value by its path', () => {
  expect(sourcesOf({ items: [{ id: 'x', gift: true }], note: '' }, []).map(({ path }) => path)).toEqual(['items.0.id']);
});

const returned = (output: unknown) => event('tool.finished', { callId: 'c', tool: 't', outcome: 'ok', output });

it('tells apart values that start alike, overlap, or differ only past their start', () => {
  const long = 'word '.repeat(60);
  const values = ['New York', 'new york city', 'York', 'Yor', 'city hall', `${long}one`, `${long}two`, ' YORK '];
  const sources = sourcesOf({ values }, [returned(`New York City. ${long}one`)]);
  expect(sources.filter(({ origin }) => origin === 'nowhere').map(({ value }) => value)).toEqual([
    'Yor',
    'city hall',
    `${long}two`,
  ]);
});

it('traces 200 values through 28 large results', () => {
  const rows = Array.from({ length: 14_000 }, (_, index) => 100_000 + index).join(' ');
  const values = Array.from({ length: 200 }, (_, index) => (index % 2 ? index : `10000-${index}`));
  const events = [...Array.from({ length: 28 }, () => returned(rows)), returned(values)];
  expect(new Set(sourcesOf({ values }, events).map(({ origin }) => origin))).toEqual(new Set(['tool']));
});

it('reads no more than five million characters', () => {
  const filler = (count: number) => Array.from({ length: count }, () => returned('-'.repeat(100_000)));
  expect([49, 50].map((count) => originOf('A-1', ...filler(count), returned('A-1')))).toEqual(['tool', 'nowhere']);
});

it('gives up on a text that nearly holds a value at every place', () => {
  expect(originOf('a'.repeat(100), returned('a'.repeat(500_000)), returned('a'.repeat(100)))).toBe('nowhere');
});

it.each([
  ['JSON that is nested 20,000 deep', `${'['.repeat(20_000)}${']'.repeat(20_000)}`],
  ['millions of digits', `${'1'.repeat(4_900_000)}北`],
])('searches on past %s', (_name, output) => {
  expect(originOf(40, returned(output), returned('40'))).toBe('tool');
});

it('does not repeat a huge key for each value under it', () => {
  expect(sourcesOf({ ['k'.repeat(5000)]: [1, 2], id: 3 }, []).map(({ path }) => path)).toEqual(['id']);
});

it("takes a value in the session's input as the customer's, with no event", () => {
  expect(sourcesOf({ id: 'A-1' }, [], { order: 'A-1' })).toEqual([{ path: 'id', value: 'A-1', origin: 'customer' }]);
});
