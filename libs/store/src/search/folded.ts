import { FOLD_STEPS, type FoldStep, SQUEEZE_SPACES } from '@app/protocol';

/** `translate` reads its list from the start for each character, so the commonest come first, and stay as they are. */
const COMMONEST = ' etaoinsrhldcumfpgwybvk.,';

const literal = (text: string): string => `'${text.replaceAll("'", "''")}'`;

function take(sql: string, step: FoldStep): string {
  if (step.kind === 'normalize') return `normalize(${sql}, ${step.form})`;
  if (step.kind === 'lower') return `lower(${sql})`;
  if (step.kind === 'replace') return `replace(${sql}, ${literal(step.from)}, ${literal(step.to)})`;
  if (step.kind === 'pattern') return `regexp_replace(${sql}, ${literal(step.from)}, ${literal(step.to)}, 'g')`;
  return `translate(${sql}, ${literal(COMMONEST + step.from)}, ${literal(COMMONEST + step.to)})`;
}

/**
 * The protocol's `fold` of an SQL expression, which is evaluated three times. The result is immutable and needs no
 * extension, so any role can build an index over it.
 */
export function folded(sql: string): string {
  const isAscii = `octet_length(${sql}) = length(${sql})`;
  const letters = `CASE WHEN ${isAscii} THEN lower((${sql}) COLLATE "C") ELSE ${FOLD_STEPS.reduce(take, sql)} END`;
  return take(letters, SQUEEZE_SPACES);
}

/** As `folded`, for an expression that is too costly to evaluate more than once. No index can serve it. */
export const foldedOnce = (sql: string): string =>
  `(SELECT ${folded('whole')} FROM (SELECT ${sql} AS whole OFFSET 0) once)`;
