import { RunContext } from '@openai/agents';
import { type Config, suggestion } from '@app/config';
import { type Callable, compileConfig, type Graph, isSameJson, parseArguments, settingsOf } from '@app/engine';
import {
  type Action,
  type Finding,
  type JsonObject,
  type PastCall,
  stringifyClean,
  toJson,
  type User,
} from '@app/protocol';
import { NOBODY } from '../dry-runs/in-memory.js';

/** A tool's call, or a handoff to an agent, with all that a condition can read. */
export type ProposedCall = ({ tool: string } | { handoff: string }) & {
  arguments?: JsonObject;
  /** Who proposes it. Needed only where several agents have it. */
  agent?: string;
  /** In the place of the preview's. */
  facts?: unknown;
  /** In the place of what the checks would find. A sentence alone will do. */
  findings?: (string | Finding)[];
  calls?: (Pick<PastCall, 'tool'> & Partial<PastCall>)[];
  user?: Partial<User>;
  /** Empty unless given, since the config's `context` does not run. */
  state?: JsonObject;
  session?: { readUntrusted?: boolean; createdAt?: string };
  /** For a tool whose own `needsApproval` reads the run context. */
  context?: unknown;
};

export interface Judgement {
  action: Action;
  /** Null if none matched. */
  rule: string | null;
  /** Set if something other than a matching rule decided, such as a condition that failed. */
  why?: string;
  /** For `review`. */
  roles?: string[];
  approvals?: number;
}

const nameOf = (callable: Callable): string => (callable.kind === 'tool' ? callable.name : callable.target);

function candidatesFor({ callables }: Graph, call: ProposedCall): Callable[] {
  const [kind, name] = 'tool' in call ? ['tool', call.tool] : ['handoff', call.handoff];
  const own = callables.filter((one) => one.kind === kind && (!call.agent || one.agent.name === call.agent));
  const found = own.filter((one) => nameOf(one) === name);
  if (found.length > 0) return found;
  throw new Error(
    `${call.agent ?? 'The config'} has no ${kind} "${name}". ${suggestion(name, own.map(nameOf), 'Fix the name.')}`,
  );
}

/** Otherwise a test would stay green after the preview or the checks that it speaks for were deleted. */
function refuseImpossible(callable: Callable, { facts, findings = [] }: ProposedCall): void {
  const { preview, checks = [] } = callable.kind === 'tool' ? callable.settings : {};
  if (facts !== undefined && !preview)
    throw new Error(`${nameOf(callable)} has no preview, so it never has \`facts\`.`);
  if (findings.length > 0 && checks.length === 0)
    throw new Error(`${nameOf(callable)} has no checks, so it never has \`findings\`.`);
}

/** In the place of what the config's `context` would have made. */
const CONTEXT_NOT_GIVEN = new Proxy(
  {},
  {
    get(): never {
      throw new Error("The tool's `needsApproval` reads the run context. Give the call a `context`.");
    },
  },
);

/** What the policy says of one call. No model, tool, preview, check or guardrail runs. Rejects if the tool would refuse the arguments. */
export async function judgeCall<Context, Input>(
  config: Config<Context, Input>,
  call: ProposedCall,
): Promise<Judgement> {
  const compiled = await compileConfig(settingsOf(config));
  const judge = async (callable: Callable): Promise<Judgement> => {
    const args = parseArguments(callable, stringifyClean(call.arguments ?? {}));
    if ('problem' in args) throw new Error(`These arguments would never reach the policy: ${args.problem}`);
    refuseImpossible(callable, call);
    const context = call.context ?? (config.context && CONTEXT_NOT_GIVEN);
    const user = { ...NOBODY, ...call.user };
    const input = {
      args: args.json,
      facts: toJson(call.facts ?? null),
      findings: (call.findings ?? []).map((one) => (typeof one === 'string' ? { check: 'test', message: one } : one)),
      calls: (call.calls ?? []).map((one): PastCall => ({ arguments: {}, outcome: 'ok', output: null, ...one })),
      state: call.state ?? {},
      user,
      agent: callable.agent.name,
      session: {
        id: 'session',
        userId: user.id,
        createdAt: new Date().toISOString(),
        readUntrusted: false,
        ...call.session,
      },
    };
    const isTool = callable.kind === 'tool';
    const needsApproval =
      isTool &&
      (callable.unvouched || (await callable.tool.needsApproval(new RunContext(context), args.value as never, 'call')));
    const lacksFacts = isTool && callable.settings.preview !== undefined && call.facts === undefined;
    const { action, rule, why, required } = await compiled.policy.judge(callable, input, { needsApproval, lacksFacts });
    // Otherwise a test that expects `review` would pass for want of them.
    if (lacksFacts && why?.includes('condition failed'))
      throw new Error(`"${rule}": ${why} If it reads the preview, give the call \`facts\`.`);
    const [first] = required;
    const terms = action === 'review' && { roles: first?.roles ?? [], approvals: first?.approvals ?? 1 };
    return { action, rule, ...(why && { why }), ...terms };
  };
  try {
    const [first, ...others] = await Promise.all(candidatesFor(compiled.graph, call).map(judge));
    if (first && others.every((other) => isSameJson(other, first))) return first;
    throw new Error('Several agents can make this call, and the policy treats them differently. Give it an `agent`.');
  } finally {
    await compiled.close();
  }
}
