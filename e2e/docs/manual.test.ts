import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, extname, join } from 'node:path';
import { expect, it } from 'vitest';
import { ROOT } from '../support/server-process.js';

const inDocs = readdirSync(join(ROOT, 'docs'), { recursive: true, encoding: 'utf8' });
const PAGES = ['README.md', ...inDocs.filter((name) => name.endsWith('.md')).map((name) => `docs/${name}`)];
const read = (path: string) => readFileSync(join(ROOT, path), 'utf8');

const SAMPLE = /<!-- sample: (\S+?)(?:#(\S+))? -->\n(?:\n```\w*\n.*?^```\n)?/gms;

/** A whole file, or its parts between `// #region NAME` and `// #endregion`. */
function sampleOf(path: string, region?: string): string {
  const text = read(path);
  const parts = region
    ? [...text.matchAll(new RegExp(`^( *)// #region ${region}\\n(.*?)^ *// #endregion`, 'gms'))]
    : [];
  if (region && parts.length === 0) throw new Error(`${path} has no region ${region}.`);
  const code = region
    ? parts.map(([, indent, lines = '']) => lines.replace(new RegExp(`^${indent}`, 'gm'), '')).join('\n')
    : text;
  const fenced = `\`\`\`${extname(path).slice(1)}\n${code.replace(/^ *\/\/ #(end)?region.*\n/gm, '')}\`\`\`\n`;
  return `<!-- sample: ${path}${region ? `#${region}` : ''} -->\n\n${fenced}`;
}

const withoutCode = (page: string) => read(page).replace(/^```.*?^```/gms, '');

function anchorsOf(page: string): string[] {
  const headings = [...withoutCode(page).matchAll(/^#+ (.*)/gm)].map(([, title = '']) => title.toLowerCase());
  return headings.map((title) => title.replace(/[^\p{L}\p{N} _-]/gu, '').replaceAll(' ', '-'));
}

it.each(PAGES)('%s shows its samples as they are in their files', async (page) => {
  const fresh = read(page).replace(SAMPLE, (_whole, path: string, region?: string) => sampleOf(path, region));
  await expect(fresh).toMatchFileSnapshot(join(ROOT, page), 'Run `npm run samples`, and commit the result');
});

it.each(PAGES)('%s links only to files and headings that exist', (page) => {
  const links = [...withoutCode(page).matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)/g)];
  const broken = links.filter(([, path, anchor]) => {
    const target = path ? join(dirname(page), path) : page;
    return !existsSync(join(ROOT, target)) || (anchor && !anchorsOf(target).includes(anchor));
  });
  expect(broken.map(([link]) => link)).toEqual([]);
});

it.each(PAGES)('%s has no TypeScript but what comes from a compiled file', (page) => {
  expect(
    read(page)
      .replace(SAMPLE, '')
      .match(/^```(ts|tsx|typescript)\n.*/gm),
  ).toBeNull();
});

it('the product can print each message that the troubleshooting page lists', () => {
  const source = ['apps', 'libs']
    .flatMap((top) =>
      readdirSync(join(ROOT, top), { recursive: true, encoding: 'utf8' }).map((name) => `${top}/${name}`),
    )
    .filter((path) => /(?<!\.test)\.tsx?$/.test(path))
    .map(read)
    .join('\n');
  const cells = read('docs/troubleshooting.md').match(/^\| `[^|]+/gm) ?? [];
  const messages = cells.flatMap((cell) => [...cell.matchAll(/`([^`]+)`/g)].map(([, message = '']) => message));
  expect([messages.length > 20, messages.filter((message) => !source.includes(message))]).toEqual([true, []]);
});
