import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { fold, searchFor, searchPatternsOf } from '@app/protocol';
import { embeddedDatabase, postgresUrl, serverDatabase } from '../../../../e2e/support/database.js';
import { Store } from '../index.js';
import { folded } from './folded.js';

const FOLDS = [
  ['MÜLLER Mu\u0308ller', 'muller muller'],
  ['“blue” „blau“ «bleu» isn’t O´Neil', `"blue" "blau" "bleu" isn't o'neil`],
  ['One  two\r\n\tTHREE', 'one two three'],
  ['a\u00a0 b\u3000c\u2028d', 'a b c d'],
  ['A–1 — re\u00adfund\u200b…', 'a-1 - refund...'],
  ['Straße ẞ Łódź SØREN Æble Œuf Đặng', 'strasse ss lodz soren aeble oeuf dang'],
  ['İSTANBUL ışık', 'istanbul isik'],
  ['ΟΔΌΣ οδός ЁЛКА Новый', 'οδοσ οδοσ елка новый'],
  ['ＡＢ１２ ﬁn ｶﾞ ١٢', 'ab12 fin ガ 12'],
  ['مُحَمَّد', 'محمد'],
  ['がか 한국 हिंदी', 'がか 한국 हिंदी'],
] as const;

const SEARCHES = [
  ['muller "blue" ', 'The “blue” one, for Müller', true],
  ['blue red', 'The blue one', false],
  ['40,50 €', '{"amount": 40.5}', true],
  ['$40.5', 'Refund 40,50 €', true],
  ['1.250,00', '{"amount": 1250}', true],
  ["CHF 1'250, kim", 'Refund 1,250.00 to Kim', true],
  ['1 250 €', '{"amounts": [7, 1250]}', true],
  ['1250', 'Refund $1,250', true],
  ['$.50', '{"amount": 0.5}', true],
  ['1.2', 'Version 1.2.3', true],
  ['$50', 'Refund 40,50 €', false],
  ['$40', 'Refund 40,50 € or 400', false],
  ['$250', "Refund CHF 1'250", false],
  ['.* (\\ $', 'Anything', false],
] as const;

it.each(FOLDS)('folds %j', (text, plain) => {
  expect(fold(text)).toBe(plain);
});

it.each(SEARCHES)('a search for %j in %j gives %s', (typed, text, isFound) => {
  expect(searchFor(typed)(text)).toBe(isFound);
});

for (const [name, locate] of Object.entries({ embedded: embeddedDatabase, server: serverDatabase })) {
  describe.skipIf(name === 'server' && !postgresUrl)(`the ${name} database`, () => {
    let store: Store;
    beforeAll(async () => {
      store = await Store.open(await locate(), (error) => expect.fail(String(error)));
    });
    afterAll(() => store.close());

    it.each(['default', 'C'])('folds alike under the collation %s', async (collation) => {
      const rows = await store.database.rows<{ plain: string }>(
        `SELECT ${folded('text')} AS plain FROM (SELECT unnest($1::text[]) COLLATE "${collation}" AS text) texts`,
        [FOLDS.map(([text]) => text)],
      );
      expect(rows.map(({ plain }) => plain)).toEqual(FOLDS.map(([, plain]) => plain));
    });

    it('searches alike', async () => {
      for (const [typed, text, isFound] of SEARCHES) {
        const statement = `SELECT ${folded('$1::text')} ~ ALL ($2::text[]) AS "isFound"`;
        expect([typed, await store.database.rows(statement, [text, searchPatternsOf(typed)])]).toEqual([
          typed,
          [{ isFound }],
        ]);
      }
    });
  });
}
