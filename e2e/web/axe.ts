import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import type { Result } from 'axe-core';
import type { Frame } from 'playwright-core';

/** A page takes this in half the time of `axe.source`. */
const SOURCE = readFileSync(createRequire(import.meta.url).resolve('axe-core/axe.min.js'), 'utf8');

/** Each is an expression for the page. Only axe's own list of its rules says which of them are serious. */
const RULES = {
  all: `axe._audit.rules
    .filter(({ enabled, tags, impact }) => enabled && !tags.includes('experimental') && /serious|critical/.test(impact))
    .map(({ id }) => id)`,
  // What another theme or width can break in the same markup: colours, scrolling, and a control whose words it hides.
  'of the look': `['color-contrast', 'link-in-text-block', 'scrollable-region-focusable', 'button-name', 'link-name', 'label']`,
};

export async function seriousFaultsOf(frame: Frame, rules: keyof typeof RULES): Promise<string[]> {
  if (!(await frame.evaluate('"axe" in window'))) await frame.evaluate(`${SOURCE}; undefined`);
  const violations = await frame.evaluate<Result[]>(
    `axe
      .run({ runOnly: ${RULES[rules]}, resultTypes: ['violations'], iframes: false, preload: false })
      .then(({ violations }) => violations)`,
  );
  return violations.flatMap(({ id, nodes }) =>
    nodes.map(({ html, failureSummary }) => `${id}: ${html} ${failureSummary}`),
  );
}
