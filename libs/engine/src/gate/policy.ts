import type { Settings } from '@app/config';
import type { PolicyInput, Verdict } from '@app/protocol';
import { digestOf } from '../digest.js';
import type { Callable } from '../graph/callable.js';
import type { Graph } from '../graph/graph.js';
import type { Terms } from '../state/cards.js';
import { within } from '../timeout.js';
import { firstLineOf } from './condition.js';
import { Rule } from './rule.js';

export type Ruling = Terms | { action: 'allow' | 'deny'; rule: string | null; why?: string; sample?: number };

export const needsCard = (ruling: Ruling): ruling is Terms => ruling.action === 'review' || ruling.action === 'confirm';

/** Raises anything short of a denial to a review, and keeps the terms of one that already is. */
export function atLeastReview(ruling: Ruling, why: string): Ruling {
  if (ruling.action === 'deny') return ruling;
  if (ruling.action === 'review') return { ...ruling, why: [ruling.why, why].filter(Boolean).join(' ') };
  return { action: 'review', rule: ruling.rule, why };
}

function rulingOf({ settings }: Rule): Ruling {
  const { name: rule, action, roles, approvals, expiresIn, escalate, sample } = settings;
  if (action === 'allow' || action === 'deny') return { action, rule, sample };
  return { action, rule, roles, approvals, expiresIn, escalate };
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

export class Policy {
  readonly version: string;
  private readonly rules: Rule[];
  private readonly timeout: number;

  constructor(settings: Settings, graph: Graph) {
    this.rules = settings.policy.map((rule) => new Rule(rule, graph));
    this.timeout = settings.limits.toolTimeout;
    this.version = versionOf(settings, graph);
  }

  rulesOn(callable: Callable): Rule[] {
    return this.rules.filter((rule) => rule.covers(callable));
  }

  /** The first rule that matches wins. Never rejects: a condition that fails means review. */
  async judge(callable: Callable, input: PolicyInput, needsApproval: boolean): Promise<Ruling> {
    let doubt: Terms | undefined;
    for (const rule of this.rulesOn(callable)) {
      const ruling = rulingOf(rule);
      try {
        if (rule.isConditional && !(await within(this.timeout, 'The condition', () => rule.holdsFor(input)))) continue;
      } catch (error) {
        doubt ??= { action: 'review', rule: ruling.rule, why: `The rule's condition failed: ${firstLineOf(error)}.` };
        if (ruling.action !== 'review') continue;
      }
      // A broken condition must not spare a call the roles and quorum that the next rule would have asked for.
      if (doubt) return ruling.action === 'review' ? { ...ruling, ...doubt } : doubt;
      const wouldRelax = needsApproval && ruling.action !== 'review' && !rule.namesExactly(callable);
      return wouldRelax
        ? atLeastReview(ruling, 'The tool needs approval, and only a rule that names it can relax that.')
        : ruling;
    }
    return (
      doubt ??
      (needsApproval
        ? { action: 'review', rule: null, why: 'The tool needs approval.' }
        : { action: 'allow', rule: null })
    );
  }

  verdictOf({ action, rule, why }: Ruling): Verdict {
    return { action, rule, why, configVersion: this.version };
  }

  /** Decided by the call's id, so that every attempt and every node agrees. */
  samples(callId: string, verdict: Verdict | null): boolean {
    const share = this.rules.find(({ settings }) => settings.name === verdict?.rule)?.settings.sample ?? 0;
    return verdict?.action === 'allow' && Buffer.from(digestOf(callId), 'base64url').readUInt32BE() / 2 ** 32 < share;
  }
}
