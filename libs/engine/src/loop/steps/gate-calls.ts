import { isPure, workflowOf } from '@app/config';
import type { Finding, Hold } from '@app/protocol';
import { type CallRow, type Draft, MAIN_THREAD } from '@app/store';
import type { Policy } from '../../agents/policy/policy.js';
import { adoptArguments, assess, type Assessment, type Refused, reviewContextOf } from '../../gate/assess.js';
import { causeOf, recordTrips } from '../../gate/guardrails/screening.js';
import { resolveCall, type ResolvedCall } from '../../runtime/resolved-call.js';
import { openApproval, type ReviewContext, setRequired } from '../../state/approvals.js';
import { skipCall, voidCall } from '../../state/calls.js';
import { moveCall } from '../../state/moves.js';
import { notices } from '../../state/notices.js';
import { failRun } from '../../state/runs.js';
import { callById, mayHandOff, openRun } from '../../state/select.js';
import { allEnded } from '../all-ended.js';
import type { JobLease } from '../job-lease.js';
import { begin, carryOut } from './start-call.js';

interface Judged {
  resolved: ResolvedCall;
  assessment: Assessment | Refused;
  reviewContext: ReviewContext;
}

/** Its verdict or result can depend on what the calls before it did, so it is judged after them and before the next. */
function goesAlone({ callable }: ResolvedCall, policy: Policy): boolean {
  const readsState = callable.kind === 'tool' && (callable.isBuiltIn || callable.settings.preview !== undefined);
  return readsState || policy.needsRecord(callable) || policy.rulesOn(callable).some((rule) => rule.isConditional);
}

/** The next calls of the reply that can be judged, and then run, side by side. */
async function nextWave(lease: JobLease, first: CallRow): Promise<ResolvedCall[]> {
  const wave: ResolvedCall[] = [];
  for (const call of lease.state.calls.filter(({ status, runId }) => status === 'proposed' && runId === first.runId)) {
    const resolved = await resolveCall(lease.callbacks, call, lease.enabledTools.get(call.runId));
    if (!resolved) break;
    if (goesAlone(resolved, lease.runtime.policy)) return wave.length > 0 ? wave : [resolved];
    wave.push(resolved);
  }
  return wave;
}

export async function judgeCall(resolved: ResolvedCall, holds: Hold[]): Promise<Judged> {
  const assessment = await assess(resolved, resolved.call.argumentsText, holds);
  const isGated = !assessment.refused && assessment.decision.required.length > 0;
  return { resolved, assessment, reviewContext: isGated ? await reviewContextOf(resolved, assessment) : {} };
}

export function refuse(draft: Draft, call: CallRow, refusal: Refused): void {
  const { refused, reason, trips, fatal } = refusal;
  recordTrips(draft, trips, { callId: call.id });
  voidCall(draft, call, refused, notices[refused](reason));
  const run = openRun(draft, call.runId);
  if (fatal && run) failRun(draft, run, { code: 'guardrail', message: causeOf(refusal) });
}

export function emitGated(
  draft: Draft,
  call: CallRow,
  verdict: NonNullable<CallRow['verdict']>,
  findings: Finding[] = [],
): void {
  draft.emit('call.gated', {
    callId: call.id,
    tool: call.tool,
    agent: call.agent,
    arguments: call.arguments ?? {},
    findings: findings.length > 0 ? findings : undefined,
    ...verdict,
  });
}

export function recordVerdict(
  draft: Draft,
  call: CallRow,
  { decision, findings }: Pick<Assessment, 'decision'> & { findings?: Finding[] },
  policy: Policy,
): void {
  call.verdict = policy.verdictOf(decision);
  emitGated(draft, call, call.verdict, findings);
}

function hasHolder({ callable, call }: ResolvedCall): boolean {
  if (callable.kind !== 'tool' || isPure(callable.tool) || (callable.isBuiltIn && !callable.inner)) return false;
  return call.thread !== MAIN_THREAD || workflowOf(callable.agent) !== undefined;
}

export function pass(
  draft: Draft,
  call: CallRow,
  { resolved, assessment, reviewContext }: Judged,
  lease: JobLease,
): void {
  if (assessment.refused) return refuse(draft, call, assessment);
  const { args, trips, gated, decision } = assessment;
  recordTrips(draft, trips, { callId: call.id });
  if (trips.some(({ action }) => action === 'rewrite')) call.remarks.push(notices.rewritten(args.json));
  adoptArguments(call, args);
  call.gated = { ...gated, ...(hasHolder(resolved) && { hasHolder: true }) };
  recordVerdict(draft, call, assessment, lease.runtime.policy);
  if (decision.action === 'deny') return voidCall(draft, call, 'denied', notices.denied(assessment.findings));
  const [requirement] = decision.required;
  if (requirement) {
    setRequired(call, decision.required);
    moveCall(call, 'pending');
    openApproval(draft, resolved.callable.kind, requirement, reviewContext, call);
  } else if (call.kind === 'handoff' && !mayHandOff(draft, call)) moveCall(call, 'ready');
  else begin(draft, call, resolved.callable, lease);
}

/** Judges proposed calls. The commit that allows a call also marks it started. */
export async function gateCalls(lease: JobLease, first: CallRow): Promise<void> {
  const { store } = lease.runtime;
  const [wave, holds] = await Promise.all([nextWave(lease, first), store.holds.list()]);
  const judged = await Promise.all(wave.map((resolved) => judgeCall(resolved, holds)));

  await lease.commit((draft) => {
    const gone = wave.length === 0 ? callById(draft, first.id) : undefined;
    if (gone?.status === 'proposed') skipCall(draft, gone, 'unavailable', notices.unavailable);
    // Refusals first: one that ends the run must keep its siblings from starting.
    for (const one of judged.toSorted((a, b) => Number(!a.assessment.refused) - Number(!b.assessment.refused))) {
      const call = callById(draft, one.resolved.call.id);
      if (call?.status === 'proposed') pass(draft, call, one, lease);
    }
  });

  await allEnded(
    judged.flatMap(({ resolved, assessment }) =>
      assessment.refused ? [] : [carryOut(lease, resolved, assessment.args)],
    ),
  );
}
