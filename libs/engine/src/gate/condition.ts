import { type ASTNode, Environment } from '@marcbachmann/cel-js';
import { messageOf } from '@app/config';
import { isUnheld, type PolicyInput, policyInputSchema } from '@app/protocol';

const ARITHMETIC: Record<string, (left: number, right: number) => number> = {
  '+': (left, right) => left + right,
  '-': (left, right) => left - right,
  '*': (left, right) => left * right,
  '/': (left, right) => left / right,
  '%': (left, right) => left % right,
};

/** In CEL, JSON's 40 is a double and a literal 40 is an int, and the two do not mix. Here they do. */
function createEnvironment(): Environment {
  const environment = new Environment({ homogeneousAggregateLiterals: false });
  for (const name of Object.keys(policyInputSchema.shape)) environment.registerVariable(name, 'dyn');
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

export interface Expression {
  evaluate(input: PolicyInput): unknown;
  /** The fields of `args` that it reads, each with whether it also asks `has()` about it. */
  argumentsRead: Map<string, { guarded: boolean }>;
}

function isNode(value: unknown): value is ASTNode {
  return typeof value === 'object' && value !== null && 'op' in value;
}

function argumentNamedBy(node: ASTNode): string | undefined {
  if (node.op !== '.' && node.op !== '[]') return undefined;
  const [owner, key] = node.args;
  if (owner.op !== 'id' || owner.args !== 'args') return undefined;
  if (typeof key === 'string') return key;
  return key.op === 'value' && typeof key.args === 'string' ? key.args : undefined;
}

function collectArguments(node: ASTNode, found: Expression['argumentsRead'], inHas = false): void {
  const name = argumentNamedBy(node);
  if (name !== undefined) found.set(name, { guarded: inHas || (found.get(name)?.guarded ?? false) });
  const isHas = node.op === 'call' && node.args[0] === 'has';
  const children: unknown[] = [node.args].flat(3);
  for (const child of children.filter(isNode)) collectArguments(child, found, isHas);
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
  const argumentsRead: Expression['argumentsRead'] = new Map();
  collectArguments(parsed.ast, argumentsRead);
  return { evaluate: (input) => parsed(input), argumentsRead };
}
