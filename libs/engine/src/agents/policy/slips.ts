import { type JsonObject, userSchema } from '@app/protocol';
import type { Callable } from '../callable.js';
import type { Comparison } from './cel-tree.js';
import type { Expression } from './condition.js';
import { mismatchesWith, schemasAt } from './mismatch.js';

/* Conditions that parse and cannot mean what they say. A schema may yet transform a value, so these only warn. */

const FAILS = 'Its condition fails on such a call, which then goes to review.';
const USER_FIELDS = Object.keys(userSchema.shape);
const USER: JsonObject = { properties: { id: { type: 'string' } } };

/** Texts that are compared with an argument whose schema lists its values, and are not among them. */
function impossibleValues(comparisons: Comparison[], { name, schema }: Callable): string[] {
  return comparisons.flatMap((sides) => {
    const path = sides.find((side) => side.path?.[0] === 'args')?.path;
    const lists = schemasAt(schema, path?.slice(1) ?? []).map((one) => ('const' in one ? [one.const] : one.enum));
    if (!path || lists.length === 0 || !lists.every(Array.isArray)) return [];
    const possible: unknown[] = lists.flat();
    return sides
      .flatMap(({ literals = [] }) => literals)
      .filter((value) => typeof value === 'string' && !possible.includes(value))
      .map(
        (value) =>
          `compares ${path.join('.')} with ${JSON.stringify(value)}, which in ${name} is only ever one of these: ${possible.join(', ')}.`,
      );
  });
}

function lengthsRead(paths: string[][], { schema }: Callable): string[] {
  return paths
    .filter((path) => path[0] === 'args' && path.at(-1) === 'length')
    .map((path) => path.slice(0, -1))
    .filter((owner) => schemasAt(schema, owner.slice(1)).some(({ type }) => type === 'string' || type === 'array'))
    .map((owner) => `reads ${owner.join('.')}.length. Write size(${owner.join('.')}). ${FAILS}`);
}

/** Each ends a sentence that starts with the rule's name. `covered` is what the rule is about. */
export function slipsIn({ comparisons, orderings, paths }: Expression, covered: Callable[]): string[] {
  const compared = [...comparisons, ...orderings];
  const hasFacts = covered.length === 0 || covered.some((one) => one.kind === 'tool' && one.settings.preview);
  return [
    ...covered.flatMap((one) => [
      ...mismatchesWith(compared, one.schema).map((mismatch) => `${mismatch} of ${one.name}. ${FAILS}`),
      ...impossibleValues(comparisons, one),
      ...lengthsRead(paths, one),
    ]),
    ...mismatchesWith(compared, USER, 'user').map((mismatch) => `${mismatch}. ${FAILS}`),
    ...paths.flatMap(([variable, field]) => {
      if (variable === 'facts' && field && !hasFacts)
        return 'reads facts, and nothing that it names has a preview to give any.';
      const isUnknown = variable === 'user' && field && !USER_FIELDS.includes(field);
      return isUnknown ? `reads user.${field}, which no user has. Did you mean user.claims.${field}?` : [];
    }),
  ];
}
