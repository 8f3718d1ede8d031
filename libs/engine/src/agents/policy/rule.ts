import { distance } from 'fastest-levenshtein';
import picomatch from 'picomatch';
import { checkAll, checkEach, ConfigError, nearest, type RuleSettings, suggestion } from '@app/config';
import { isObject, type JsonObject, type PolicyInput } from '@app/protocol';
import { type Callable, namesOf } from '../callable.js';
import type { Graph } from '../graph.js';
import { adviceOn } from './advice.js';
import { compileExpression, type Expression, firstLineOf } from './condition.js';
import { slipsIn } from './slips.js';

const isGlob = (pattern: string): boolean => /[*?[{]/.test(pattern);

const MAX_TYPOS = 2;

const lettersOf = (name: string): string => name.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');

const argumentsOf = ({ schema }: Callable): string[] =>
  isObject(schema.properties) ? Object.keys(schema.properties) : [];

function takes({ schema }: Callable, argument: string): boolean {
  const isOpen = Boolean(schema.additionalProperties) || !isObject(schema.properties);
  return isOpen || Object.hasOwn(schema.properties ?? {}, argument);
}

/** One entry of the policy, checked against the agents. */
export class Rule {
  private readonly patterns: { text: string; fits: (name: string) => boolean }[];
  private expression?: Expression;

  constructor(
    readonly settings: RuleSettings,
    graph: Graph,
  ) {
    this.patterns = (settings.tool ?? settings.handoff ?? []).map((text) => {
      const fitsGlob = isGlob(text) ? picomatch(text, { dot: true, bash: true }) : () => false;
      return { text, fits: (name) => name === text || fitsGlob(name) };
    });
    const { when } = settings;
    checkAll(
      () => (this.expression = typeof when === 'string' ? this.compile(when, graph) : undefined),
      () => this.check(graph),
    );
  }

  /** Throws a `ConfigError` if it names a tool, an agent or an argument that is not there. */
  check(graph: Graph): void {
    checkAll(
      () => this.checkPatterns(graph),
      () => this.checkArguments(graph),
    );
  }

  doubts(graph: Graph, earlier: Rule[]): string[] {
    // A misspelt name binds nothing, and cannot be told from a tool of a server that has not answered.
    const unchecked = this.unmatched(graph).map(
      (name) => `names "${name}", which cannot be checked while an MCP server is down. Check its spelling.`,
    );
    const covered = graph.callables.filter((callable) => this.covers(callable));
    const slips = this.expression ? slipsIn(this.expression, covered) : [];
    const winners = covered.map((one) => earlier.find((rule) => !rule.isConditional && rule.covers(one)));
    // A glob may be there for tools that are yet to come.
    const isDead = unchecked.length === 0 && !this.patterns.some(({ text }) => isGlob(text)) && winners.every(Boolean);
    const dead = isDead
      ? [`never applies, since "${winners[0]?.settings.name}" has no condition and comes first. Move it up.`]
      : [];
    return [...new Set([...unchecked, ...slips, ...dead])].map((doubt) => `The rule "${this.settings.name}" ${doubt}`);
  }

  /** The names and globs that fit nothing. `check` lets them by only while an MCP server has not answered. */
  private unmatched(graph: Graph): string[] {
    const names = graph.callables.flatMap((callable) => this.namesFor(callable));
    return this.patterns.filter(({ fits }) => !names.some(fits)).map(({ text }) => text);
  }

  get isConditional(): boolean {
    return this.settings.when !== undefined;
  }

  get mayReadCalls(): boolean {
    return this.expression?.readsCalls ?? this.isConditional;
  }

  covers(callable: Callable): boolean {
    return this.namesFor(callable).some((name) => this.patterns.some(({ fits }) => fits(name)));
  }

  /** A name of this rule that fits no tool yet, and that is nearly this one's or was its name once. */
  nearMissOf(callable: Callable, graph: Graph): string | undefined {
    if (this.settings.action === 'allow' || this.namesFor(callable).length === 0) return undefined;
    const isNear = (text: string): boolean =>
      graph.isNamed(callable, text) ||
      this.namesFor(callable).some((name) => distance(lettersOf(name), lettersOf(text)) <= MAX_TYPOS);
    return this.unmatched(graph).find(isNear);
  }

  namesExactly(callable: Callable): boolean {
    return this.namesFor(callable).some((name) => this.patterns.some(({ text }) => text === name));
  }

  /** Rejects when the condition cannot be evaluated. */
  async holdsFor(input: PolicyInput, schema: JsonObject, lacksFacts: boolean): Promise<boolean> {
    const { facts, ...rest } = structuredClone(input);
    let readsFacts = false;
    const watched = {
      ...rest,
      get facts() {
        readsFacts = true;
        return facts;
      },
    };
    const { when } = this.settings;
    const result: unknown =
      typeof when === 'function'
        ? await when(watched)
        : when === undefined || this.expression?.evaluate(watched, schema);
    if (typeof result !== 'boolean') throw new Error('it gave neither true nor false');
    // A rule may well deny a call for having no facts.
    if (lacksFacts && readsFacts && !(result && this.settings.action === 'deny')) throw new Error('there are no facts');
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
    const known = graph.callables.flatMap((callable) => this.namesFor(callable));
    checkEach(this.patterns, ({ text }) => {
      if (this.settings.tool && hosted.includes(text)) {
        this.refuse(
          `names "${text}", a hosted tool, which runs at the provider beyond the gate. Remove it from the rule.`,
        );
      }
      const kind = this.settings.tool ? 'reachable tool' : 'agent that is handed to';
      if (!unmatched.includes(text) || this.mayYetFit(text, graph)) return;
      const handoff = graph.callables.find((one) => one.kind === 'handoff' && one.name === text);
      const fix = handoff?.kind === 'handoff' ? `Write \`handoff: '${handoff.target}'\`.` : suggestion(text, known);
      this.refuse(`names "${text}", which is no ${kind}. ${fix}`);
    });
  }

  private compile(source: string, graph: Graph): Expression {
    try {
      return compileExpression(source);
    } catch (error) {
      const covered = graph.callables.filter((callable) => this.covers(callable));
      const problem = firstLineOf(error);
      // Where the rule's own name is wrong too, any tool's arguments are a better guess than none.
      const advice = adviceOn(source, problem, (covered.length > 0 ? covered : graph.callables).flatMap(argumentsOf));
      this.refuse(
        [`has a condition that does not parse: ${problem}.`, ...advice, `Fix \`${source}\`.`].join(' '),
        error,
      );
    }
  }

  private checkArguments(graph: Graph): void {
    const mayCoverMore = this.patterns.some(({ text }) => this.mayYetFit(text, graph));
    const covered = graph.callables.filter((callable) => this.covers(callable));
    checkEach(this.expression?.argumentsRead ?? [], ([argument, { guarded }]) => {
      const lacking = covered.filter((callable) => !takes(callable, argument));
      const [first] = lacking;
      if (!first || (guarded && (mayCoverMore || lacking.length < covered.length))) return;
      const meant = nearest(argument, argumentsOf(first));
      const spelling = meant ? `Did you mean args.${meant}?` : 'Fix the condition.';
      const fix = lacking.length < covered.length ? `Guard it with has(args.${argument}).` : spelling;
      this.refuse(`reads args.${argument}, which ${first.name} does not have. ${fix}`);
    });
  }
}
