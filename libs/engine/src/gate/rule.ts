import picomatch from 'picomatch';
import { ConfigError, type RuleSettings } from '@app/config';
import { isObject, type PolicyInput } from '@app/protocol';
import { type Callable, namesOf } from '../graph/callable.js';
import type { Graph } from '../graph/graph.js';
import { compileExpression, type Expression, firstLineOf } from './condition.js';

const isGlob = (pattern: string): boolean => /[*?[{]/.test(pattern);

function takes({ schema }: Callable, argument: string): boolean {
  const isOpen = Boolean(schema.additionalProperties) || !isObject(schema.properties);
  return isOpen || Object.hasOwn(schema.properties ?? {}, argument);
}

/** One entry of the policy, checked against the agents. */
export class Rule {
  private readonly patterns: { text: string; fits: (name: string) => boolean }[];
  private readonly expression?: Expression;
  private readonly condition?: (input: PolicyInput) => unknown;

  constructor(
    readonly settings: RuleSettings,
    graph: Graph,
  ) {
    this.patterns = (settings.tool ?? settings.handoff ?? []).map((text) => {
      const fitsGlob = isGlob(text) ? picomatch(text, { dot: true, bash: true }) : () => false;
      return { text, fits: (name) => name === text || fitsGlob(name) };
    });
    const { when } = settings;
    this.expression = typeof when === 'string' ? this.compile(when) : undefined;
    this.condition = typeof when === 'string' ? (input) => this.expression?.evaluate(input) : when;
    this.check(graph);
  }

  /** Throws a `ConfigError` if it names a tool, an agent or an argument that is not there. */
  check(graph: Graph): void {
    this.checkPatterns(graph);
    this.checkArguments(graph);
  }

  /** The names and globs that fit nothing. `check` lets them by only while an MCP server has not answered. */
  unmatched(graph: Graph): string[] {
    const names = graph.callables.flatMap((callable) => this.namesFor(callable));
    return this.patterns.filter(({ fits }) => !names.some(fits)).map(({ text }) => text);
  }

  get isConditional(): boolean {
    return this.condition !== undefined;
  }

  covers(callable: Callable): boolean {
    return this.namesFor(callable).some((name) => this.patterns.some(({ fits }) => fits(name)));
  }

  namesExactly(callable: Callable): boolean {
    return this.namesFor(callable).some((name) => this.patterns.some(({ text }) => text === name));
  }

  /** Rejects when the condition cannot be evaluated. */
  async holdsFor(input: PolicyInput): Promise<boolean> {
    const result = this.condition ? await this.condition(structuredClone(input)) : true;
    if (typeof result !== 'boolean') throw new Error('it gave neither true nor false');
    return result;
  }

  private namesFor(callable: Callable): string[] {
    if (callable.kind === 'tool') return this.settings.tool ? namesOf(callable) : [];
    return this.settings.handoff ? [callable.target] : [];
  }

  private refuse(problem: string, cause?: unknown): never {
    throw new ConfigError(`The rule "${this.settings.name}" ${problem}`, { cause });
  }

  private mayYetFit(pattern: string, { mcp }: Graph): boolean {
    return this.settings.tool !== undefined && mcp.mayYetHave(pattern, isGlob(pattern));
  }

  private checkPatterns(graph: Graph): void {
    const unmatched = this.unmatched(graph);
    const hosted = [...graph.agents.values()].flatMap((agent) =>
      agent.tools.filter(({ type }) => type === 'hosted_tool').flatMap(({ name }) => namesOf({ agent, name })),
    );
    for (const { text } of this.patterns) {
      if (this.settings.tool && hosted.includes(text)) {
        this.refuse(
          `names "${text}", a hosted tool, which runs at the provider beyond the gate. Remove it from the rule.`,
        );
      }
      const kind = this.settings.tool ? 'reachable tool' : 'agent that is handed to';
      if (unmatched.includes(text) && !this.mayYetFit(text, graph))
        this.refuse(`names "${text}", which is no ${kind}. Fix the name or remove it.`);
    }
  }

  private compile(source: string): Expression {
    try {
      return compileExpression(source);
    } catch (error) {
      this.refuse(`has a condition that does not parse: ${firstLineOf(error)}. Fix \`${source}\`.`, error);
    }
  }

  private checkArguments(graph: Graph): void {
    const mayCoverMore = this.patterns.some(({ text }) => this.mayYetFit(text, graph));
    const covered = graph.callables.filter((callable) => this.covers(callable));
    for (const [argument, { guarded }] of this.expression?.argumentsRead ?? []) {
      const lacking = covered.filter((callable) => !takes(callable, argument));
      const [first] = lacking;
      if (!first || (guarded && (mayCoverMore || lacking.length < covered.length))) continue;
      const fix = lacking.length < covered.length ? `Guard it with has(args.${argument}).` : 'Fix the condition.';
      this.refuse(`reads args.${argument}, which ${first.name} does not have. ${fix}`);
    }
  }
}
