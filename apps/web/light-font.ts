import { readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import subsetFont from 'subset-font';
import type { Plugin } from 'vite';

const LICENCE = createRequire(import.meta.url).resolve('@fontsource-variable/inter/LICENSE');

/** The type scale in `tokens.css` uses no other weights. */
const WEIGHTS = { min: 400, max: 600 };

const EVERY_CHARACTER = Array.from({ length: 0x2300 }, (_none, code) => String.fromCodePoint(code)).join('');

/**
 * Halves the one font file that every page loads, by dropping the weights and the alternate letters that no style asks
 * for. Inter's licence allows that, and asks to go with every copy.
 */
export const lightFont: Plugin = {
  name: 'light-font',
  async generateBundle(_options, bundle) {
    const font = Object.values(bundle).find(({ fileName }) => fileName.includes('inter-latin-wght'));
    if (font?.type !== 'asset') throw new Error('The build has no Latin file of Inter.');
    const options = {
      targetFormat: 'woff2' as const,
      variationAxes: { wght: WEIGHTS },
      keepFeatures: ['kern', 'mark', 'tnum'],
    };
    font.source = await subsetFont(Buffer.from(font.source), EVERY_CHARACTER, options);
    this.emitFile({ type: 'asset', fileName: 'assets/inter-licence.txt', source: await readFile(LICENCE) });
  },
};
