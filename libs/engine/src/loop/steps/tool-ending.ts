import { asksForPerson, messageOf, workflowOf } from '@app/config';
import { cleanText, isTooDeep, type JsonObject, type Outcome, parseExact, stringifyClean, toJson } from '@app/protocol';
import type { CallResult, Draft } from '@app/store';
import type { Arguments } from '../../agents/arguments.js';
import { describeIssues } from '../../agents/json-schema.js';
import { traced } from '../../base/stray-errors.js';
import { reviewContextOf } from '../../gate/assess.js';
import { causeOf, recordTrips, type Screening } from '../../gate/guardrails/screening.js';
import { screenToolOutput } from '../../gate/guardrails/stages.js';
import type { Served, ToolAttempt } from '../../runtime/effects.js';
import type { ResolvedToolCall } from '../../runtime/resolved-call.js';
import { toolResultItem } from '../../sdk/internals.js';
import { callItem } from '../../sdk/items.js';
import { openApproval, type ReviewContext } from '../../state/approvals.js';
import { settleCall } from '../../state/calls.js';
import { moveCall } from '../../state/moves.js';
import { notices } from '../../state/notices.js';
import { failRun, markNeedsPerson } from '../../state/runs.js';
import { callById, openRun } from '../../state/select.js';
import { shownPartOf } from './shown-part.js';

export interface Ending {
  outcome: Outcome;
  /** For the model. */
  result: CallResult;
  /** For staff. */
  output: unknown;
  /** For the customer. */
  shown?: JsonObject;
  problem?: string;
  screening?: Screening;
  /** How long the tool took. */
  ms?: number;
  /** Set when the call is to be looked at after the fact. */
  sample?: ReviewContext;
  change?: Served['change'];
}

/** What the SDK makes of an object that holds a bigint. */
const UNWRITTEN = '[object with circular references]';

/** The output as the SDK would give it to a model. */
function resultOf({ callable, call }: ResolvedToolCall, output: unknown): CallResult {
  const { outputSchema } = callable.tool;
  const sent = toolResultItem(callItem(call.id, call.tool, ''), output, { outputSchema }).output;
  const value = typeof output === 'string' || isTooDeep(output) ? undefined : toJson(output);
  if (!Array.isArray(sent)) {
    const text = typeof sent === 'object' && 'text' in sent ? sent.text : '';
    return { text: text === UNWRITTEN && value !== undefined ? stringifyClean(value) : cleanText(text), value };
  }
  // A workflow reads data, even if it has the shape of a message's parts.
  if (workflowOf(callable.agent) && value !== undefined) return { text: stringifyClean(value), value };
  const texts = sent.map((part) => (part.type === 'input_text' ? part.text : `[${part.type}]`));
  return { text: cleanText(texts.join('\n')), parts: toJson(sent) as JsonObject[] };
}

function capped(result: CallResult, limit: number): CallResult {
  const { length } = result.text;
  if (length <= limit) return result;
  return {
    text: `${cleanText(result.text.slice(0, limit))}\n[Cut here: ${length - limit} more characters are left out.]`,
    isCut: true,
  };
}

/** A tool may return its JSON as text, and an MCP tool always does. */
function candidatesFor(
  output: unknown,
  { text }: CallResult,
  parse: (json: string) => unknown = JSON.parse,
): unknown[] {
  try {
    return [parse(text), output];
  } catch {
    return [output];
  }
}

/** What was an object stays one, if the guardrail has left it JSON. */
function rewritten(original: CallResult, text: string): CallResult {
  const [value] = candidatesFor(undefined, { text }, parseExact);
  return original.value === undefined ? { text } : { text, value };
}

async function problemWith(
  { callbacks, runConfig, callable }: ResolvedToolCall,
  args: Arguments,
  output: unknown,
  result: CallResult,
): Promise<string | undefined> {
  const { output: schema } = callable.settings;
  const verify = callbacks.runtime.effects.readBack(callable.settings.verify);
  try {
    return await callbacks.bounded('The check', async () => {
      const parses = schema
        ? await Promise.all(candidatesFor(output, result).map((one) => schema.safeParseAsync(one)))
        : [];
      if (parses[0] && !parses.some(({ success }) => success)) return describeIssues(parses[0].error);
      const verdict = verify ? await verify(structuredClone(args.json), output, runConfig.runContext.context) : true;
      return verdict === true ? undefined : verdict || 'it could not be verified.';
    });
  } catch (error) {
    return `the check could not be made (${messageOf(error)}).`;
  }
}

/** An MCP tool may fail without a word, and the model must not take that for success. */
function outputOf({ threw, isError, output }: ToolAttempt): unknown {
  const isSilent = threw ? output == null : isError && Array.isArray(output) && output.length === 0;
  return isSilent ? notices.failed : output;
}

function failureOf({ threw, isError, error }: ToolAttempt): string | undefined {
  if (isError) return 'The MCP server said that the tool failed.';
  return threw && error ? messageOf(error) : undefined;
}

async function vet(resolved: ResolvedToolCall, args: Arguments, invocation: ToolAttempt): Promise<Ending> {
  const { callbacks, runConfig, callable, call } = resolved;
  const limit = callable.settings.maxOutput ?? callbacks.runtime.settings.limits.maxToolOutput;
  const output = outputOf(invocation);
  const isError = invocation.threw || Boolean(invocation.isError);
  const whole = resultOf(resolved, output);
  const forStaff = (result: CallResult): unknown => result.value ?? result.text;
  if (invocation.outcome) return { outcome: invocation.outcome, result: whole, output: forStaff(whole) };

  const failed = isError ? undefined : await problemWith(resolved, args, output, whole);
  if (failed) {
    const text = notices.checkFailed(failed, call.effect === 'write');
    return { outcome: 'check_failed', result: { text }, output: forStaff(capped(whole, limit)), problem: failed };
  }
  const screening = await screenToolOutput(callbacks, runConfig, callable, callItem(call.id, call.tool, args.text), {
    text: whole.text,
    value: output,
    isStored: call.status === 'deferred',
  });
  const problem = failureOf(invocation);
  if (screening.action === 'block') {
    const text = notices.outputBlocked(screening.reason, isError);
    return { outcome: isError ? 'error' : 'output_blocked', result: { text }, output: text, problem, screening };
  }
  const screened = screening.text === whole.text ? whole : rewritten(whole, screening.text);
  const shown = isError || screening.action === 'review' ? undefined : await shownPartOf(resolved, screened);
  const result = capped(screened, limit);
  return { outcome: isError ? 'error' : 'ok', result, output: forStaff(result), shown, problem, screening };
}

/** Takes a tool's output through its schema, `verify`, the guardrails and the cap on its length. */
export async function endingOf(resolved: ResolvedToolCall, args: Arguments, invocation: ToolAttempt): Promise<Ending> {
  const { callbacks, call } = resolved;
  const ending = { ...(await vet(resolved, args, invocation)), change: invocation.change };
  if (!callbacks.runtime.policy.samples(call.id, call.verdict)) return ending;
  const { facts, findings = [] } = call.gated?.input ?? {};
  return {
    ...ending,
    sample: await reviewContextOf(resolved, { args, findings, preview: facts == null ? null : { facts } }),
  };
}

export function recordEnding(draft: Draft, { callable, call: { id } }: ResolvedToolCall, ending: Ending): void {
  const call = callById(draft, id);
  if (!call || !['running', 'delegated', 'deferred'].includes(call.status)) return;
  const { outcome, result, output, shown, problem, screening, sample, ms } = ending;
  draft.session.readUntrusted ||= callable.settings.untrusted ?? false;
  recordTrips(draft, screening?.trips ?? [], { callId: id });
  draft.emit('tool.finished', { callId: id, tool: call.tool, outcome, output, shown, problem, ms });
  ending.change?.(draft);

  if (screening?.action === 'review') {
    moveCall(call, 'withheld');
    delete call.deferral?.result;
    call.result = outcome === 'error' ? { ...result, isError: true } : result;
    const withheld = { seam: 'toolOutput', text: result.text } as const;
    openApproval(draft, 'content', { action: 'review', rule: null, why: causeOf(screening) }, { withheld }, call);
  } else settleCall(draft, call, outcome, result);

  if (sample) openApproval(draft, 'sample', { action: 'review', rule: call.verdict?.rule ?? null }, sample, call);
  if (outcome === 'ok' && asksForPerson(callable.tool))
    markNeedsPerson(draft, 'agent_asked', String(call.arguments?.reason));
  if (outcome === 'check_failed' && call.effect === 'write')
    markNeedsPerson(draft, 'check_failed', `${call.tool} failed its check: ${problem}`);
  const run = openRun(draft, call.runId);
  if (screening?.fatal && run) failRun(draft, run, { code: 'guardrail', message: causeOf(screening) });
}

export function announceEnding({ callable, runConfig, call }: ResolvedToolCall, { result }: Ending): void {
  const toolCall = callItem(call.id, callable.name, call.argumentsText);
  traced('agent_tool_end', () =>
    callable.agent.emit('agent_tool_end', runConfig.runContext, callable.tool, result.text, { toolCall }),
  );
}
