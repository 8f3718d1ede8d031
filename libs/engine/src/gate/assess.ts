import { messageOf } from '@app/config';
import { type Call, isTooDeep, type Preview, previewSchema, toJson } from '@app/protocol';
import type { CallRow } from '@app/store';
import { fingerprintOf } from '../base/digest.js';
import type { Arguments } from '../agents/arguments.js';
import { type CallableTool, parseArguments } from '../agents/callable.js';
import { screenArguments } from './guardrails/stages.js';
import { causeOf, type Finding, type Screening } from './guardrails/screening.js';
import { callItem } from '../sdk/items.js';
import type { Dossier } from '../state/cards.js';
import { cardOf } from '../state/select.js';
import { atLeastReview, type Ruling } from '../agents/policy/decision.js';
import { SOURCE_EVENTS, sourcesOf } from './provenance.js';
import type { Subject } from '../runtime/resolved-call.js';

/** The call got no further than its schema or a guardrail. */
export interface Refused {
  refused: 'invalid' | 'blocked';
  reason: string;
  findings: Finding[];
  fatal: boolean;
}

export interface Assessment {
  refused?: undefined;
  args: Arguments;
  findings: Finding[];
  preview: Preview | null;
  gated: NonNullable<Call['gated']>;
  /** With holds, guardrails and failed previews taken in. */
  ruling: Ruling;
}

const EVENTS_SEARCHED = 1000;

const hasPreview = ({ host, callable }: Subject): boolean =>
  callable.kind === 'tool' && host.runtime.effects.readBack(callable.settings.preview) !== undefined;

function holdsOn({ host, callable }: Subject, holds: string[]): string[] {
  const isHeld = holds.some((name) => host.runtime.graph.isNamed(callable, name));
  return isHeld ? ['An operator has put this tool on hold.'] : [];
}

async function previewOf(
  { host, scope }: Subject,
  { settings }: CallableTool,
  args: Arguments,
): Promise<Preview | null> {
  if (!host.runtime.effects.readBack(settings.preview)) return null;
  const preview = await host.bounded('The preview', () =>
    settings.preview?.(structuredClone(args.json), scope.runContext.context),
  );
  const parsed = previewSchema.safeParse(isTooDeep(preview) ? undefined : toJson(preview));
  if (!parsed.success) throw new Error('it must return { summary, facts } as JSON');
  return parsed.data;
}

async function needsApproval(
  { host, scope, call }: Subject,
  callable: CallableTool,
  args: Arguments,
): Promise<boolean> {
  if (callable.unvouched) return true;
  // Parsed again, so that the predicate cannot change what the tool will get.
  const own = parseArguments(callable, args.text);
  const value = ('problem' in own ? args.json : own.value) as never;
  return Boolean(
    await host.bounded('needsApproval', () => callable.tool.needsApproval(scope.runContext, value, call.id)),
  );
}

async function judge(
  subject: Subject,
  args: Arguments,
  screening: Screening | undefined,
  holds: string[],
): Promise<Assessment> {
  const { host, callable } = subject;
  const doubts = screening?.action === 'review' ? [causeOf(screening)] : [];
  const doubt =
    <Fallback>(what: string, fallback: Fallback) =>
    (error: unknown): Fallback => {
      doubts.push(`${what} failed: ${messageOf(error)}.`);
      return fallback;
    };
  const isTool = callable.kind === 'tool';
  const preview = isTool ? await previewOf(subject, callable, args).catch(doubt('The preview', null)) : null;
  const needed = isTool && (await needsApproval(subject, callable, args).catch(doubt('needsApproval', true)));
  doubts.push(...holdsOn(subject, holds));

  const { id, userId, user, createdAt, readUntrusted } = host.state.session;
  const session = { id, userId, createdAt, readUntrusted };
  const input = {
    args: args.json,
    facts: preview?.facts ?? null,
    state: host.persisted(),
    user,
    agent: callable.agent.name,
    session,
  };
  const ruled = await host.runtime.policy.judge(callable, input, {
    needsApproval: needed,
    lacksFacts: !preview && hasPreview(subject),
  });
  const gated = { input, needsApproval: needed, ruled: { action: ruled.action, rule: ruled.rule } };
  return {
    args,
    findings: screening?.findings ?? [],
    preview,
    gated,
    ruling: doubts.reduce(atLeastReview, ruled),
  };
}

/** The gate's stages: schema, guardrails, preview, policy. Proposals, edits and approved calls all pass through here. */
export async function assess(subject: Subject, written: string, holds: string[]): Promise<Assessment | Refused> {
  const { host, scope, callable, call } = subject;
  const proposed = parseArguments(callable, written);
  if ('problem' in proposed) return { refused: 'invalid', reason: proposed.problem, findings: [], fatal: false };
  if (callable.kind === 'handoff') return judge(subject, proposed, undefined, holds);

  const screening = await screenArguments(host, scope, callable, callItem(call.id, callable.name, proposed.text));
  const { action, reason, findings, fatal, text } = screening;
  if (action === 'block') return { refused: 'blocked', reason, findings, fatal };
  const args = text === proposed.text ? proposed : parseArguments(callable, text);
  if ('problem' in args)
    return { refused: 'blocked', reason: `a guardrail left invalid arguments: ${args.problem}`, findings, fatal };
  return judge(subject, args, screening, holds);
}

/** What today's policy says of a call on what the gate saw when it last judged it. Only the conditions run. */
export async function judgeAgain(subject: Subject, holds: string[]): Promise<Ruling> {
  const { host, callable, call } = subject;
  if (!call.gated) throw new Error(`${call.id} has not been judged.`);
  const { input, needsApproval } = call.gated;
  const card = cardOf(host.state, call);
  const facts = card ? (card.preview?.facts ?? null) : input.facts;
  const ruled = await host.runtime.policy.judge(
    callable,
    { ...input, args: call.arguments ?? {}, facts, agent: callable.agent.name },
    { needsApproval, lacksFacts: card?.preview === null && hasPreview(subject) },
  );
  return holdsOn(subject, holds).reduce(atLeastReview, ruled);
}

/** What a card shows beside the call. */
export async function dossierOf(
  { host, callable, call }: Subject,
  { args, preview }: Pick<Assessment, 'args' | 'preview'>,
): Promise<Required<Omit<Dossier, 'withheld'>>> {
  const { store } = host.runtime;
  const [events, earlier] = await Promise.all([
    store.events.latest(call.sessionId, [...SOURCE_EVENTS], EVENTS_SEARCHED),
    store.calls.sameAs(call, fingerprintOf(callable.name, args.json)),
  ]);
  return { preview, schema: callable.schema, sources: sourcesOf(args.json, events), earlier };
}

/** Makes these the call's arguments. It stays "the same call" as each version that it has had. */
export function adoptArguments(call: CallRow, { text, json }: Arguments): void {
  call.argumentsText = text;
  call.arguments = json;
  call.fingerprints = [...new Set([...call.fingerprints, fingerprintOf(call.tool, json)])];
}
