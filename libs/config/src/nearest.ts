import { distance } from 'fastest-levenshtein';

const lettersOf = (name: string): string => name.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');

/** The one of `known` that a misspelt name was probably meant to be. Case and punctuation do not count. */
export function nearest(name: string, known: Iterable<string>): string | undefined {
  const letters = lettersOf(name);
  const [best] = [...known]
    .map((candidate) => ({ candidate, typos: distance(letters, lettersOf(candidate)) }))
    .sort((one, other) => one.typos - other.typos);
  return best && best.typos <= Math.ceil(letters.length / 3) ? best.candidate : undefined;
}

/** The sentence that ends a complaint about a name. */
export function suggestion(name: string, known: Iterable<string>, otherwise = 'Fix the name or remove it.'): string {
  const meant = nearest(name, known);
  return meant ? `Did you mean "${meant}"?` : otherwise;
}
