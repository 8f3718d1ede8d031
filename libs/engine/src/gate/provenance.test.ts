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

it.each<[string, unknown[], unknown[]]>([
  ['40,50 €', [40.5, '40.50'], [40, 50, 4050, '50', '50 €']],
  ['1.250,00', [1250], [1, 1.25, 250, 0]],
  ['1.250 Euro', [1250], [1.25, 250]],
  ['KWD 1.250', [1.25], [1250]],
  ['1.125', [1.125], [1125]],
  ['1,250', [1250, '1250'], [1.25, 250, '250']],
  ['0,250 kg', [0.25], [250]],
  ["CHF 1'250", [1250], [1, 250, '250']],
  ['Fr. 1’250.50', [1250.5], [250.5, 50]],
  ['1 250,50 zł', [1250.5], [1, 250.5]],
  ['1\u202f250\u00a0€', [1250], [1, 250]],
  ['₹1,25,000', [125_000], [1, 25, 25_000]],
  ['$.50', [0.5], [50]],
  ['Rs.500', [500], [0.5]],
  ['Well...50', [50], [0.5]],
  ['USD40, 41EUR, 42kr, R$43, 44,- or 45.-', [40, 41, 42, 43, 44, 45], []],
  ['TOP40 and SKU41', [], [40, 41]],
  ['40€50', [40.5], [40, 50]],
  ['40 € 50', [40.5], [40, 50]],
  ['40 euros 50', [40.5], [40, 50]],
  ['40 € 50 €', [40, 50], [40.5]],
  ['$1.5 bn', [1_500_000_000], [1.5]],
  ['$40 €50', [40, 50], [40.5]],
  ['−40 and -$41', [-40, -41], [40]],
  ['４０元, ٤١٫٥, ४२ and １，２５０円', [40, 41.5, 42, 1250], [250]],
  ['$1.5k, 2 million, 3万元', [1500, 2_000_000, 30_000], [1.5, 2, 3]],
  ['1万2000円', [], [1, 2000, 10_000]],
  ['Items 1,2,3 of orders 1001,1002', [1, 2, 3, 1001, '1002'], [1.2]],
  ['Order A-1 250 dollars', [250], [1, 1250]],
  ['1/2 on 03/04/2026 at 10:30, version 5.6.7', [], [1, 2, 3, 2026, 30, 5.6, 7]],
  ['Agent 007', [7, '007'], ['7']],
])('"%s" vouches for %j, and not for %j', (text, held, others) => {
  const sources = sourcesOf({ values: [...held, ...others] }, [event('message.user', { text })]);
  expect(sources.filter(({ origin }) => origin === 'customer').map(({ value }) => value)).toEqual(held);
});

it.each(
  'en-US en-IN de-DE de-CH de-AT fr-FR es-ES pt-BR nl-NL sv-SE pl-PL ru-RU tr-TR ja-JP ar-EG fa-IR bn-BD'.split(' '),
)('reads amounts as %s writes them', (locale) => {
  for (const currency of ['EUR', 'USD', 'CHF']) {
    for (const amount of [0.5, 40.5, 1250, 1_234_567.89]) {
      const text = new Intl.NumberFormat(locale, { style: 'currency', currency }).format(amount);
      const sources = sourcesOf({ values: [amount, 1, 40, 50, 89, 250, 234] }, [event('message.user', { text })]);
      expect([text, sources.filter(({ origin }) => origin === 'customer')]).toMatchObject([text, [{ value: amount }]]);
    }
  }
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
