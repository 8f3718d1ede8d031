import { nearest } from '@app/config';
import { VARIABLES } from './condition.js';

/** Habits from other languages, each with what CEL wants in its place. */
const HABITS: [RegExp, string][] = [
  [/===/, 'Write == for ===.'],
  [/!==|<>/, 'Write != for "not equal".'],
  [/(?<![=!<>])=(?![=>])/, 'Write == to compare.'],
  [/\band\b/i, 'Write && for "and".'],
  [/\bor\b/i, 'Write || for "or".'],
  [/\bnot\b/i, 'Write !(…) for "not".'],
  [/\.includes\(/, 'Write text.contains("x") or "x" in list, for includes().'],
  [/\.(some|every)\(|=>/, 'Write list.exists(x, …) or list.all(x, …), with no arrow.'],
  [/\.length\b/, 'Write size(x) for x.length.'],
  [/\p{Sc}\d|\d,\d{3}\b/u, 'Write a number with no currency sign and no comma.'],
  [/[“”‘’]/, 'Write straight quotes.'],
  [/\?\./, 'Write has(a.b) && a.b for a?.b.'],
];

const withoutStrings = (source: string): string => source.replace(/"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'/g, '""');

/** Sentences on how to mend a condition that does not parse. `argumentNames` are those of the tools that it is about. */
export function adviceOn(source: string, problem: string, argumentNames: string[]): string[] {
  const code = withoutStrings(source);
  const bare = [...code.matchAll(/(?<![\w.])[a-z_]\w*(?![\w(])/gi)]
    .map(([name]) => name)
    .filter((name) => !VARIABLES.includes(name));
  const unknown = /^Unknown variable: (\w+)/.exec(problem)?.[1];
  const names = [...new Set(bare)].flatMap((name) => {
    if (argumentNames.includes(name)) return `Write args.${name} for ${name}.`;
    if (name !== unknown) return [];
    const meant = /^(arguments|params|parameters|input)$/.test(name) ? 'args' : nearest(name, VARIABLES);
    return meant ? `Write ${meant} for ${name}.` : `A condition can read ${VARIABLES.join(', ')}.`;
  });
  return [...HABITS.filter(([habit]) => habit.test(code)).map(([, advice]) => advice), ...names];
}
