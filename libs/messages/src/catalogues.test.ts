import { describe, expect, it } from 'vitest';
import { CATALOGUES, directionOf, en, nearestLanguage, placeholdersOf, problemWith } from './index.js';

const shapeOf = (catalogue: Record<string, string>) =>
  Object.entries(catalogue).map(([key, line]) => [key, placeholdersOf(line)]);

describe.each(Object.entries(CATALOGUES))('the catalogue %s', (_language, catalogue) => {
  it('has the keys and placeholders of the English one, and every line can be shown', () => {
    expect(shapeOf(catalogue)).toEqual(shapeOf(en));
    expect(Object.entries(catalogue).filter(([key, line]) => !line.trim() || problemWith(key, line))).toEqual([]);
  });
});

it.each([
  [['de-AT', 'en'], 'de'],
  [['sv', 'FR_ca'], 'fr'],
  [['pt-PT'], 'pt-BR'],
  [['sv', '', '*'], undefined],
])('finds the nearest language to %j', (wanted, nearest) => {
  expect(nearestLanguage(wanted, ['en', 'de', 'fr', 'pt-BR'])).toBe(nearest);
});

it('knows the direction of a language that a builder adds', () => {
  expect(['he', 'fa', 'ar-EG', 'tr'].map(directionOf)).toEqual(['rtl', 'rtl', 'rtl', 'ltr']);
});
