import type { ASTNode } from '@marcbachmann/cel-js';

/* What can be read off a parsed condition. */

/** An `==`, `!=` or `in`, with each side as the path that it reads or the values that it spells out. */
export type Comparison = [Side, Side];

export interface Side {
  path?: string[];
  literals?: unknown[];
}

function isNode(value: unknown): value is ASTNode {
  return typeof value === 'object' && value !== null && 'op' in value;
}

export function* nodesOf(node: ASTNode): Generator<ASTNode> {
  yield node;
  const children: unknown[] = [node.args].flat(3);
  for (const child of children.filter(isNode)) yield* nodesOf(child);
}

/** `['args', 'order']` for `args.order` and for `args['order']`. */
function pathOf(node: ASTNode): string[] | undefined {
  if (node.op === 'id') return [node.args];
  if (node.op !== '.' && node.op !== '[]') return undefined;
  const [owner, key] = node.args;
  const name = typeof key === 'string' ? key : key.op === 'value' ? key.args : undefined;
  const before = pathOf(owner);
  return before && typeof name === 'string' ? [...before, name] : undefined;
}

function sideOf(node: ASTNode): Side {
  const items = node.op === 'list' ? node.args : [node];
  const literals = items.flatMap((item) => (item.op === 'value' ? [item.args] : []));
  return literals.length === items.length ? { literals } : { path: pathOf(node) };
}

export function comparisonsIn(root: ASTNode): Comparison[] {
  return [...nodesOf(root)].flatMap((node): Comparison[] => {
    const isComparison = node.op === '==' || node.op === '!=' || node.op === 'in';
    if (!isComparison || (node.op !== 'in' && node.args.some(({ op }) => op === 'list'))) return [];
    return [[sideOf(node.args[0]), sideOf(node.args[1])]];
  });
}

/** Those with `<`, `<=`, `>` or `>=`. */
export function orderingsIn(root: ASTNode): Comparison[] {
  return [...nodesOf(root)].flatMap((node): Comparison[] =>
    node.op === '<' || node.op === '<=' || node.op === '>' || node.op === '>='
      ? [[sideOf(node.args[0]), sideOf(node.args[1])]]
      : [],
  );
}

/** Each path that it reads, and each start of one. */
export function pathsIn(root: ASTNode): string[][] {
  return [...nodesOf(root)].map(pathOf).filter((path) => path !== undefined);
}

function argumentsIn(root: ASTNode): string[] {
  return pathsIn(root).flatMap(([variable, name]) => (variable === 'args' && name !== undefined ? [name] : []));
}

/** The fields of `args` that it reads, each with whether it also asks `has()` about it. */
export function argumentsReadBy(root: ASTNode): Map<string, { guarded: boolean }> {
  const asked = [...nodesOf(root)].flatMap((node) =>
    node.op === 'call' && node.args[0] === 'has' ? node.args[1] : [],
  );
  const guarded = asked.map(pathOf).flatMap((path) => (path?.length === 2 && path[0] === 'args' ? [path[1]] : []));
  return new Map(argumentsIn(root).map((name) => [name, { guarded: guarded.includes(name) }]));
}
