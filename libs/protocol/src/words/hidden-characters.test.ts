import { expect, it } from 'vitest';
import { piecesOf } from './hidden-characters.js';

it.each([
  ['\u202e', 'U+202E'],
  ['\u200b', 'U+200B'],
  ['\u200d', 'U+200D'],
  ['\u00a0', 'U+00A0'],
  ['\u3164', 'U+3164'],
  ['\ufe0f', 'U+FE0F'],
  ['\r', 'U+000D'],
  ['\u{e0041}', 'U+E0041'],
])('names %j between letters', (hidden, codePoint) => {
  expect(piecesOf(`a${hidden}b`)).toEqual([{ text: 'a' }, { codePoint }, { text: 'b' }]);
});

it.each(['two\nlines\tand a space', 'שלום 退款 é', '❤️ 👩🏽‍💻'])('leaves %j whole', (text) => {
  expect(piecesOf(text)).toEqual([{ text }]);
});
