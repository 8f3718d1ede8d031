import { type CallCheckInput, messageOf } from '@app/config';
import {
  type Call,
  type FieldError,
  type Finding,
  type Hold,
  isTooDeep,
  type JsonObject,
  type Preview,
  previewSchema,
  toJson,
} from '@app/protocol';
import type { CallRow } from '@app/store';
import type { Arguments } from '../agents/arguments.js';
import { type CallableTool, parseArguments } from '../agents/callable.js';
import { atLeastReview, type PolicyDecision } from '../agents/policy/decision.js';
import { fingerprintOf } from '../base/digest.js';
import type { ResolvedCall } from '../runtime/resolved-call.js';
import { callItem } from '../sdk/items.js';
import type { ReviewContext } from '../state/approvals.js';
import { approvalOf } from '../state/select.js';
import { findingsOf, recordFor, type SessionRecord } from './checks.js';
import { causeOf, type Screening, type Trip } from './guardrails/screening.js';
import { screenArguments } from './guardrails/stages.js';
import { SOURCE_EVENTS, sourcesOf } from './provenance.js';

/** The call got no further than its schema or a guardrail. */
export interface Refused {
  refused: 'invalid' | 'blocked';
  reason: string;
  errors?: FieldError[];
  trips: Trip[];
  fatal: boolean;
}

export interface Assessment {
  refused?: undefined;
  args: Arguments;
  trips: Trip[];
  preview: Preview | null;
  findings: Finding[];
  gated: NonNullable<Call['gated']>;
  /** With holds, guardrails and failed previews taken in. */
  decision: PolicyDecision;
}

const EVENTS_SEARCHED = 1000;

const hasPreview = ({ callbacks, callable }: ResolvedCall): boolean =>
  callable.kind === 'tool' && callbacks.runtime.effects.readBack(callable.settings.preview) !== undefined;

function holdsOn({ callbacks, callable }: ResolvedCall, holds: Hold[]): string[] {
  const hold = holds.find(({ tool }) => callbacks.runtime.graph.isNamed(callable, tool));
  if (!hold) return [];
  return [`${hold.by.name} has put this tool on hold${hold.reason ? `: “${hold.reason}”` : '.'}`];
}

async function previewOf(
  { callbacks, runConfig }: ResolvedCall,
  { settings }: CallableTool,
  args: Arguments,
): Promise<Preview | null> {
  if (!callbacks.runtime.effects.readBack(settings.preview)) return null;
  const preview = await callbacks.bounded('The preview', () =>
    settings.preview?.(structuredClone(args.json), runConfig.runContext.context),
  );
  const facts: unknown = preview?.facts;
  // JSON would make nothing of these, and a rule would be blamed for it.
  if (typeof facts === 'function' || [facts, ...Object.values(facts ?? {})].some((one) => one instanceof Promise))
    throw new Error('its facts must be values, and not a function or a promise');
  const parsed = previewSchema.safeParse(isTooDeep(preview) ? undefined : toJson(preview));
  if (!parsed.success) throw new Error('it must return { summary, facts } as JSON');
  return parsed.data;
}

async function needsApproval(
  { callbacks, runConfig, call }: ResolvedCall,
  callable: CallableTool,
  args: Arguments,
): Promise<boolean> {
  if (callable.unvouched) return true;
  // Parsed again, so that the predicate cannot change what the tool will get.
  const own = parseArguments(callable, args.text);
  const value = ('problem' in own ? args.json : own.value) as never;
  return Boolean(
    await callbacks.bounded('needsApproval', () => callable.tool.needsApproval(runConfig.runContext, value, call.id)),
  );
}

function check(
  { callbacks, runConfig, callable }: ResolvedCall,
  record: SessionRecord,
  args: JsonObject,
  facts: CallCheckInput['facts'],
): Promise<Finding[]> {
  const { user } = callbacks.state.session;
  return findingsOf(
    (callable.kind === 'tool' && callable.settings.checks) || [],
    { ...record, tool: callable.name, args, facts, user, context: runConfig.runContext.context },
    callbacks.runtime.settings.limits.toolTimeout,
  );
}

async function judge(
  resolved: ResolvedCall,
  args: Arguments,
  screening: Screening | undefined,
  holds: Hold[],
): Promise<Assessment> {
  const { callbacks, callable } = resolved;
  const doubts = screening?.action === 'review' ? [causeOf(screening)] : [];
  const doubt =
    <Fallback>(what: string, fallback: Fallback) =>
    (error: unknown): Fallback => {
      doubts.push(`${what} failed: ${messageOf(error)}.`);
      return fallback;
    };
  const isTool = callable.kind === 'tool';
  const preview = isTool ? await previewOf(resolved, callable, args).catch(doubt('The preview', null)) : null;
  const needed = isTool && (await needsApproval(resolved, callable, args).catch(doubt('needsApproval', true)));
  doubts.push(...holdsOn(resolved, holds));

  const { id, userId, user, createdAt, readUntrusted } = callbacks.state.session;
  const session = { id, userId, createdAt, readUntrusted };
  const facts = preview?.facts ?? null;
  const record = await recordFor(resolved);
  const findings = await check(resolved, record, args.json, facts);
  const input = {
    args: args.json,
    facts,
    ...(findings.length > 0 && { findings }),
    state: callbacks.persisted(),
    user,
    agent: callable.agent.name,
    session,
  };
  const ruled = await callbacks.runtime.policy.judge(
    callable,
    { ...input, findings, calls: record.calls },
    {
      needsApproval: needed,
      lacksFacts: !preview && hasPreview(resolved),
    },
  );
  const gated = { input, needsApproval: needed, ruled: { action: ruled.action, rule: ruled.rule } };
  return {
    args,
    trips: screening?.trips ?? [],
    preview,
    findings,
    gated,
    decision: doubts.reduce(atLeastReview, ruled),
  };
}

/** The gate's stages: schema, guardrails, preview, checks, policy. Proposals, edits and approved calls all pass through here. */
export async function assess(resolved: ResolvedCall, written: string, holds: Hold[]): Promise<Assessment | Refused> {
  const { callbacks, runConfig, callable, call } = resolved;
  const proposed = parseArguments(callable, written);
  if ('problem' in proposed)
    return { refused: 'invalid', reason: proposed.problem, errors: proposed.errors, trips: [], fatal: false };
  if (callable.kind === 'handoff') return judge(resolved, proposed, undefined, holds);

  const screening = await screenArguments(
    callbacks,
    runConfig,
    callable,
    callItem(call.id, callable.name, proposed.text),
  );
  const { action, reason, trips, fatal, text } = screening;
  if (action === 'block') return { refused: 'blocked', reason, trips, fatal };
  const args = text === proposed.text ? proposed : parseArguments(callable, text);
  if ('problem' in args)
    return { refused: 'blocked', reason: `a guardrail left invalid arguments: ${args.problem}`, trips, fatal };
  return judge(resolved, args, screening, holds);
}

/** What today's policy says of a call on what the gate saw when it last judged it. The preview does not run again. */
export async function judgeAgain(
  resolved: ResolvedCall,
  holds: Hold[],
  checks: 'as then' | 'as today',
): Promise<PolicyDecision> {
  const { callbacks, callable, call } = resolved;
  if (!call.gated) throw new Error(`${call.id} has not been judged.`);
  const { input, needsApproval } = call.gated;
  const approval = approvalOf(callbacks.state, call);
  const facts = approval ? (approval.preview?.facts ?? null) : input.facts;
  const args = call.arguments ?? {};
  const record = await recordFor(resolved);
  const findings =
    checks === 'as today'
      ? await check(resolved, record, args, facts)
      : ((approval ? approval.findings : input.findings) ?? []);
  const ruled = await callbacks.runtime.policy.judge(
    callable,
    { ...input, args, facts, findings, calls: record.calls, agent: callable.agent.name },
    { needsApproval, lacksFacts: approval?.preview === null && hasPreview(resolved) },
  );
  return holdsOn(resolved, holds).reduce(atLeastReview, ruled);
}

/** What an approval shows beside the call. */
export async function reviewContextOf(
  { callbacks, callable, call }: ResolvedCall,
  { args, preview, findings }: Pick<Assessment, 'args' | 'preview' | 'findings'>,
): Promise<Required<Omit<ReviewContext, 'withheld'>>> {
  const { store } = callbacks.runtime;
  const [events, earlier] = await Promise.all([
    store.events.latest(call.sessionId, [...SOURCE_EVENTS], EVENTS_SEARCHED),
    store.calls.sameAs(call, fingerprintOf(callable.name, args.json)),
  ]);
  return {
    preview,
    findings: findings.length > 0 ? findings : null,
    schema: callable.schema,
    sources: sourcesOf(args.json, events, callbacks.state.session.input ?? undefined),
    earlier,
  };
}

/** Makes these the call's arguments. It stays "the same call" as each version that it has had. */
export function adoptArguments(call: CallRow, { text, json }: Arguments): void {
  call.argumentsText = text;
  call.arguments = json;
  call.fingerprints = [...new Set([...call.fingerprints, fingerprintOf(call.tool, json)])];
}
