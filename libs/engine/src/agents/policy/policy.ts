import { checkEach, type Settings } from '@app/config';
import type { PolicyInput, Verdict } from '@app/protocol';
import { digestOf } from '../../base/digest.js';
import type { Callable } from '../callable.js';
import type { Graph } from '../graph.js';
import { allOf, type Requirements } from '../../state/requirements.js';
import { within } from '../../base/timeout.js';
import { firstLineOf } from './condition.js';
import { Rule } from './rule.js';
import { atLeastReview, requiring, type PolicyDecision } from './decision.js';

function decisionOf({ settings }: Rule): PolicyDecision {
  const { name: rule, action, guidance, roles, approvals, expiresIn, escalate } = settings;
  if (action === 'allow' || action === 'deny') return { action, rule, required: [] };
  return requiring([{ action, rule, guidance, roles, approvals, expiresIn, escalate }]);
}

/** Changes when the rules, the agents' instructions, their tools or the tools' effects do. */
function versionOf(settings: Settings, graph: Graph): string {
  const rules = settings.policy.map((rule) => ({ ...rule, when: rule.when?.toString() }));
  const agents = [...graph.agents.values()].map(({ name, instructions }) => [name, instructions.toString()]);
  const callables = graph.callables.map((one) => [
    one.agent.name,
    one.name,
    one.schema,
    one.kind === 'tool' && one.settings.effect,
  ]);
  return digestOf(rules, agents, callables).slice(0, 12);
}

/** Why it is not known whether a rule matches. */
interface Doubt {
  doubt: string;
}

export interface Circumstances {
  needsApproval: boolean;
  /** The preview failed, so what a condition makes of the facts says nothing. */
  lacksFacts: boolean;
}

export class Policy {
  private readonly rules: Rule[];
  private readonly timeout: number;
  private versioned: { callables: Callable[]; version: string } | undefined;

  constructor(
    private readonly settings: Settings,
    private readonly graph: Graph,
  ) {
    this.rules = checkEach(settings.policy, (rule) => new Rule(rule, graph));
    this.timeout = settings.limits.toolTimeout;
  }

  /** It follows the tools that MCP servers list. */
  get version(): string {
    const { callables } = this.graph;
    if (this.versioned?.callables !== callables)
      this.versioned = { callables, version: versionOf(this.settings, this.graph) };
    return this.versioned.version;
  }

  /** Throws a `ConfigError` if a rule does not fit the tools that the agents have now. */
  check(): void {
    checkEach(this.rules, (rule) => rule.check(this.graph));
  }

  /** What may be a mistake in a rule, and cannot be known to be one. */
  doubts(): string[] {
    return this.rules.flatMap((rule, index) => rule.doubts(this.graph, this.rules.slice(0, index)));
  }

  rulesOn(callable: Callable): Rule[] {
    return this.rules.filter((rule) => rule.covers(callable));
  }

  /** Whether judging a call takes the session's other calls, which cost a read of all of them. */
  needsRecord(callable: Callable): boolean {
    const hasChecks = callable.kind === 'tool' && Boolean(callable.settings.checks?.length);
    return hasChecks || this.rulesOn(callable).some((rule) => rule.mayReadCalls);
  }

  /**
   * The first rule that matches wins. Never rejects: a condition that fails means review. Since that rule may or may not
   * have matched, the call also requires all that it, or the rule after it, would have.
   */
  async judge(
    callable: Callable,
    input: PolicyInput,
    { needsApproval, lacksFacts }: Circumstances,
  ): Promise<PolicyDecision> {
    let doubt: Requirements | undefined;
    let doubtsOnlyDenials = true;
    for (const rule of this.rules) {
      const holds = rule.covers(callable)
        ? await this.evaluate(rule, callable, input, lacksFacts)
        : this.mayBeFor(rule, callable);
      if (holds === false) continue;
      const decision = decisionOf(rule);
      if (holds !== true) {
        doubt ??= [{ action: 'review', rule: decision.rule, why: holds.doubt }];
        doubtsOnlyDenials &&= decision.action === 'deny';
      } else if (decision.action === 'deny' && doubtsOnlyDenials) return decision;
      else if (!doubt) {
        const wouldRelax = needsApproval && decision.action !== 'review' && !rule.namesExactly(callable);
        return wouldRelax
          ? atLeastReview(decision, 'The tool needs approval, and only a rule that names it can relax that.')
          : decision;
      }
      doubt = allOf(doubt, decision.required);
      if (holds === true && decision.action !== 'deny') break;
    }
    return requiring(
      doubt ?? (needsApproval ? [{ action: 'review', rule: null, why: 'The tool needs approval.' }] : []),
    );
  }

  verdictOf({ action, rule, why }: PolicyDecision): Verdict {
    return { action, rule, why, configVersion: this.version };
  }

  /** Decided by the call's id, so that every attempt and every node agrees. */
  samples(callId: string, verdict: Verdict | null): boolean {
    const share = this.rules.find(({ settings }) => settings.name === verdict?.rule)?.settings.sample ?? 0;
    return verdict?.action === 'allow' && Buffer.from(digestOf(callId), 'base64url').readUInt32BE() / 2 ** 32 < share;
  }

  /** Start-up refuses a misspelt name, unless an MCP server is down and could have a tool of that name. */
  private mayBeFor(rule: Rule, callable: Callable): false | Doubt {
    const name = this.graph.mcp.hasUnheard && rule.nearMissOf(callable, this.graph);
    return name
      ? { doubt: `The rule names "${name}", which no tool has so far, and may be meant for this one.` }
      : false;
  }

  private async evaluate(
    rule: Rule,
    { schema }: Callable,
    input: PolicyInput,
    lacksFacts: boolean,
  ): Promise<boolean | Doubt> {
    if (!rule.isConditional) return true;
    return within(this.timeout, 'The condition', () => rule.holdsFor(input, schema, lacksFacts)).catch(
      (error: unknown) => ({
        doubt: `The rule's condition failed: ${firstLineOf(error)}.`,
      }),
    );
  }
}
