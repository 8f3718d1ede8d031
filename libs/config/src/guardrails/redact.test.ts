import examples from 'libphonenumber-js/mobile/examples';
import { getCountries, getExampleNumber } from 'libphonenumber-js/min';
import { expect, it } from 'vitest';
import type { GuardrailInput } from '../guardrail.js';
import { redact } from './redact.js';

async function redacted(text: string, guardrail = redact()) {
  const verdict = await guardrail.check({ text } as GuardrailInput);
  return verdict.action === 'rewrite' ? verdict.text : text;
}

it.each([
  ['Pay with 4242-4242-4242-4242.', 'Pay with [card].'],
  ['Amex 3782 822463 10005', 'Amex [card]'],
  ['Diners 3056 9300 0902 0004', 'Diners [card]'],
  ['1.4111111111111111', '1.[card]'],
  ['4111、1111、1111、1111 or 4111;1111;1111;1111', '[card] or [card]'],
  ['41 11 11 11 11 11 11 11 12/26 or 411111 1111111111 123', '[card] 12/26 or [card] 123'],
  ['+44.20 7946 0958 or +33.6 39 98 12 34', '[phone] or [phone]'],
  ['Write to zoë+shop@mail.example.', 'Write to [email].'],
  ['Call +1 (202) 555-0143 or 202-555-0143', 'Call [phone] or [phone]'],
  [`My key is sk-${'x'.repeat(24)}`, 'My key is [secret]'],
  ['{"to":"a\\u0040b.example","card":4242424242424242,"n":7}', '{"to":"[email]","card":"[card]","n":7}'],
])('rewrites %s', async (text, expected) => {
  expect(await redacted(text)).toBe(expected);
});

it.each(['Order 1234567890 of 2026-01-15 cost $1,200.50', 'Not a card: 4242 4242 4242 4241', 'Version 10.2.300'])(
  'leaves %s',
  async (text) => {
    expect(await redacted(text)).toBe(text);
  },
);

it.each([
  '4111\u00a01111\u00a01111\u00a01111',
  '4111  1111  1111  1111',
  '4111 - 1111 – 1111 ‑ 1111',
  '4111.1111.1111.1111',
  '4111/1111/1111/1111',
  '4111, 1111, 1111, 1111',
  '4111 1111\r\n1111-1111',
  '4111\u200b1111\t1111\u202f1111',
  '４１１１　１１１１　１１１１　１１１１',
  '٤١١١ ١١١١ ١١١١ ١١١١',
  '41111111 11111111',
  '411111 1111111111',
  '41 11 11 11 11 11 11 11',
  '4 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1',
  '3782 8224 6310 005',
  '3056 930902 5904',
  '6205 5000 0000 0000 004',
  '2223 0031 2200 3222',
])('replaces the card %j', async (card) => {
  expect(await redacted(`Use ${card}, please`)).toBe('Use [card], please');
});

it.each([
  '(202) 5550143',
  '(202)555-0143',
  '202 - 555 - 0143',
  '202–555–0143',
  '202\u00a0555\u00a00143',
  '202/555-0143',
  '202-5550143',
  '1-202-555-0143',
  '1 (202) 555 0143',
  '06 39 98 12 34',
  '06.39.98.12.34',
  '020 7946 0958',
  '07700 900123',
  '030/23125123',
  '0171 392 00 12',
  '(02) 5550 1234',
  '06-12345678',
  '090-1234-5678',
  '０９０－１２３４－５６７８',
  '(11) 91234-5678',
  '8 (495) 123-45-67',
  '138 0013 8000',
  '98765 43210',
  '612 34 56 78',
  '+12025550143',
  '+1.202.555.0143',
  '+ 33 6 39 98 12 34',
  '(+33) 6 39 98 12 34',
  '+44 (0)20 7946 0958',
  '0044 20 7946 0958',
  '+34 612 345 678',
  '+1 202 555 014',
])('replaces the phone number %j', async (phone) => {
  expect(await redacted(`Use ${phone}, please`)).toBe('Use [phone], please');
});

it("replaces each country's sample number, with its code or after a word that announces it", async () => {
  for (const number of getCountries().flatMap((country) => getExampleNumber(country, examples) ?? [])) {
    if (number.nationalNumber.length < 7) continue;
    expect(await redacted(`${number.formatInternational()} 2026-03-01`)).toBe('[phone] 2026-03-01');

    expect(await redacted(`Tel: ${number.formatNational()}.`)).toBe('Tel: [phone].');
  }
});

it.each([
  ['order 2024 4111 1111 1111 1111', 'order 2024 [card]'],
  ['4111 1111 1111 1111 12/28 123', '[card] 12/28 123'],
  ['2026-03-01 4111111111111111 40.00', '2026-03-01 [card] 40.00'],
  ['visa-4111-1111-1111-1111 card4111111111111111exp12/28', 'visa-[card] card[card]exp12/28'],
  ['4242 4242 4242 4242 4242 4242 4242 4242', '[card] [card]'],
  ['卡号4111111111111111谢谢', '卡号[card]谢谢'],
  ['+1 202 555 0143 2026-03-01', '[phone] 2026-03-01'],
  ['+33 6 39 98 12 34 40 euros', '[phone] 40 euros'],
  ['+49 30 23125123 2 times', '[phone] 2 times'],
  ['06 39 98 12 34 06 39 98 12 35 10:30', '[phone] [phone] 10:30'],
  ['order 1001 202-555-0143x12', 'order 1001 [phone]x12'],
  ['202-555-0143/202-555-0144,202-555-0145', '[phone]/[phone],[phone]'],
  ['06 39 98 12 34,06 39 98 12 35', '[phone],[phone]'],
  ['Tel.202-555-0143', 'Tel.[phone]'],
  ['My phone number is 2025550143, order 1234567890', 'My phone number is [phone], order 1234567890'],
  ['Call me at 555-0143', 'Call me at [phone]'],
  ['电话：13800138000', '电话：[phone]'],
  ['ana@example.com.Order 1001', '[email].Order 1001'],
  ['ana@example.co.uk.Call me', '[email].Call me'],
  ['ana@example.com.thanks', '[email].thanks'],
  ['Ana@Mail.Example.Com', '[email]'],
  ['well...ana@example.con', 'well...[email]'],
  ["'o’brien@example.com'", "'[email]'"],
  ['请发邮件到ana@example.com谢谢', '请发邮件到[email]谢谢'],
  ['メールはana＠example.com.よろしく', 'メールは[email].よろしく'],
  ['ana@example.com으로 보내주세요', '[email]으로 보내주세요'],
  ['用户@例子.中国谢谢', '[email]谢谢'],
  ['иван@пример.рф', '[email]'],
])('keeps what stands beside it in %s', async (text, expected) => {
  expect(await redacted(text)).toBe(expected);
});

it.each([
  '+40.00 2026-03-01 refund',
  '+40,00 01.03.2026 +1250.00 12345678',
  '+10 000 000 and +1 250 500 100 €',
  '2026-03-01T14:30:00+02:00 2026-03-02',
  '01/03/2026 1001, 01-03-2026 10:30',
  'From 2226-03-01 2026-03-05',
  'Orders 4001 4002 4003 4006',
  'ORD-202-555-0143 and 112-1234567-1234567',
  'IBAN DE89 3704 0044 0532 0130 00',
  '+1250.5 1001 2002 at +48.856613 2.352222, 04/2026 12345',
  'Boston, MA 02134-1234',
  'Paid 0.4111111111111111 of 612 345 678',
  'ses_019a4111111111111111ab00cd00ef00',
  'abcd4111-1111-1111-1111-abcdefabcdef',
  'Host 192.168.100.200, version 01.02.03',
  '单价@100元.谢谢',
])('leaves all of %s', async (text) => {
  expect(await redacted(text)).toBe(text);
});

it.each(['1', '4111 ', '+1 2 3 ', '(0', '01 ', 'a.', 'a@', '@a.', '字@', 'phone: ', ' '])(
  'gets through a long run of %j',
  async (piece) => {
    expect((await redacted(`${piece.repeat(32_000 / piece.length)}; ana@example.com`)).slice(-9)).toBe('; [email]');
  },
);

it('redacts only the kinds that are asked for', async () => {
  expect(await redacted('a@b.example 4242424242424242', redact(['card']))).toBe('a@b.example [card]');
  expect(() => redact(['cards' as never])).toThrow('"cards"');
});

it('redacts emails that touch each other, and one with no space before it', async () => {
  expect(await redacted(`a@b.example+c@d.example ${'字'.repeat(70)}@e.example`)).toBe(
    `[email][email] ${'字'.repeat(6)}[email]`,
  );
});

it('redacts JSON that holds a file with millions of lines', async () => {
  const text = JSON.stringify({ file: '\n'.repeat(6_000_000), to: 'a@b.example' });
  expect((await redacted(text)).slice(-15)).toBe('"to":"[email]"}');
});
