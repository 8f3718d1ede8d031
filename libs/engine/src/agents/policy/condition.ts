import { Environment, type ParseResult } from '@marcbachmann/cel-js';
import { messageOf } from '@app/config';
import { isUnheld, type JsonObject, type PolicyInput, policyInputSchema } from '@app/protocol';
import { argumentsReadBy, type Comparison, comparisonsIn, nodesOf, orderingsIn, pathsIn } from './cel-tree.js';
import { checkedList, expectsMixedKinds, refuseMixed } from './mismatch.js';

const ARITHMETIC: Record<string, (left: number, right: number) => number> = {
  '+': (left, right) => left + right,
  '-': (left, right) => left - right,
  '*': (left, right) => left * right,
  '/': (left, right) => left / right,
  '%': (left, right) => left % right,
};

export const VARIABLES = [...Object.keys(policyInputSchema.shape), 'calls'];

const MIXED = ['string == int', 'string == double', 'string == bool', 'bool == int', 'bool == double'];

/** In CEL, JSON's 40 is a double and a literal 40 is an int, and the two do not mix. Here they do. */
function createEnvironment(): Environment {
  const environment = new Environment({ homogeneousAggregateLiterals: false });
  for (const name of VARIABLES) environment.registerVariable(name, 'dyn');
  for (const [operator, apply] of Object.entries(ARITHMETIC)) {
    const mixed = (left: unknown, right: unknown): number => apply(Number(left), Number(right));
    environment.registerOperator(`double ${operator} int: double`, mixed);
    environment.registerOperator(`int ${operator} double: double`, mixed);
  }
  return environment
    .registerOperator('double % double', (left: number, right: number) => left % right)
    .registerOperator(
      'double == int',
      (left: number, right: bigint) => left === Number(right) && !isUnheld(String(right)),
    );
}

const environment = createEnvironment();

/** Here a comparison of different kinds fails, where CEL finds it false. */
const wary = createEnvironment().registerFunction('checkedList(dyn, dyn): dyn', checkedList);
for (const comparison of MIXED) wary.registerOperator(comparison, refuseMixed);

/** `in` takes no overloads of ours, so `x in list` becomes `x in checkedList(x, list)`. */
function parseWarily(source: string): ParseResult {
  const parsed = wary.parse(source);
  for (const node of Array.from(nodesOf(parsed.ast))) {
    if (node.op !== 'in') continue;
    const { ast: call } = wary.parse('checkedList(0, 0)');
    if (call.op === 'call') call.args[1].splice(0, 2, ...node.args);
    node.args[1] = call;
  }
  return parsed;
}

export interface Expression {
  /** `schema` is that of the call's arguments. */
  evaluate(input: PolicyInput, schema: JsonObject): unknown;
  /** The fields of `args` that it reads, each with whether it also asks `has()` about it. */
  argumentsRead: Map<string, { guarded: boolean }>;
  comparisons: Comparison[];
  orderings: Comparison[];
  paths: string[][];
  readsCalls: boolean;
}

export function firstLineOf(error: unknown): string {
  return messageOf(error).split('\n', 1).join('');
}

/** Throws if the source does not parse, names an unknown variable, or cannot be true or false. */
export function compileExpression(source: string): Expression {
  const parsed = environment.parse(source);
  const { error, type } = parsed.check();
  if (error) throw error;
  if (type !== 'bool' && type !== 'dyn') throw new Error(`it gives a ${type}, not true or false`);
  const comparisons = comparisonsIn(parsed.ast);
  const readsCalls = [...nodesOf(parsed.ast)].some(({ op, args }) => op === 'id' && args === 'calls');
  const warily = parseWarily(source);
  const evaluate: Expression['evaluate'] = (input, schema) =>
    expectsMixedKinds(comparisons, schema) ? parsed(input) : warily(input);
  return {
    evaluate,
    argumentsRead: argumentsReadBy(parsed.ast),
    comparisons,
    orderings: orderingsIn(parsed.ast),
    paths: pathsIn(parsed.ast),
    readsCalls,
  };
}
