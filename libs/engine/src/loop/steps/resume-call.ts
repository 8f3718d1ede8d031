import type { ApprovalRow, CallRow, Draft } from '@app/store';
import type { Arguments } from '../../agents/arguments.js';
import { reproduce } from '../../agents/written-form.js';
import { isSameJson } from '../../base/digest.js';
import { adoptArguments, assess, reviewContextOf, judgeAgain } from '../../gate/assess.js';
import { approvalsOf, obstacleTo, requiredNow } from '../../gate/clearance.js';
import { lapsesOn } from '../../gate/votes.js';
import { type ResolvedCall, resolveCall } from '../../runtime/resolved-call.js';
import { askAgain, askWhatHappened, voidCall } from '../../state/calls.js';
import { mayHaveTakenEffect, setRequired } from '../../state/approvals.js';
import { waitForServer } from '../../state/outages.js';
import { isAtLeastAsStrict, metBy, type Requirements } from '../../state/requirements.js';
import { callById, approvalOf, mayHandOff } from '../../state/select.js';
import { notices } from '../../state/notices.js';
import type { JobLease } from '../job-lease.js';
import { emitGated, judgeCall, pass, recordVerdict, refuse } from './gate-calls.js';
import { begin, carryOut } from './start-call.js';

/** What to store about the call, and the arguments to run it with if that starts it. */
interface Plan {
  change: (draft: Draft, call: CallRow) => void;
  args?: Arguments;
}

const DROP: Plan = { change: (draft, call) => voidCall(draft, call, 'unavailable', notices.unavailable) };

function start(lease: JobLease, { callable }: ResolvedCall, args: Arguments | undefined, required: Requirements): Plan {
  if (!args) return DROP;
  const change: Plan['change'] = (draft, call) => {
    call.argumentsText = args.text;
    setRequired(call, required);
    begin(draft, call, callable, lease);
  };
  return { change, args };
}

async function lapsedAmong({ runtime }: JobLease, approvals: ApprovalRow[]): Promise<Map<string, string>> {
  const lapsed = new Map<string, string>();
  for (const approval of approvals)
    for (const { why } of await lapsesOn(runtime, approval)) lapsed.set(approval.id, why);
  return lapsed;
}

/** The world and the config may have moved on. That can stop an approved call, but never frees it from its approval. */
async function planApproved(lease: JobLease, resolved: ResolvedCall): Promise<Plan> {
  const { policy, store } = lease.runtime;
  const approval = approvalOf(lease.state, resolved.call);
  if (!approval) throw new Error(`The card of ${resolved.call.id} is missing.`);
  const approvals = approvalsOf(lease.state, resolved.call);
  // Any review meets a hold.
  const holds = approvals.some(({ action }) => action === 'review') ? [] : await store.holds.list();
  const text = reproduce(resolved.callable, resolved.call)?.text ?? resolved.call.argumentsText;
  const assessment = await assess(resolved, text, holds);
  if (assessment.refused)
    return assessment.refused === 'invalid' ? DROP : { change: (draft, call) => refuse(draft, call, assessment) };

  const isDenied = assessment.decision.action === 'deny';
  const required = requiredNow(lease.state, resolved.call, assessment.decision.required);
  const lapsed = await lapsedAmong(lease, approvals);
  const obstacle = isDenied ? undefined : obstacleTo(approval, approvals, required, assessment, lapsed);
  if (!isDenied && !obstacle) {
    const { change, args } = start(lease, resolved, assessment.args, required);
    const isNews = assessment.findings.length > 0 && !isSameJson(assessment.findings, approval.findings);
    return {
      args,
      change(draft, call) {
        // The reviewers have not seen these findings, so the record must show them.
        if (isNews && call.verdict) emitGated(draft, call, call.verdict, assessment.findings);
        change(draft, call);
      },
    };
  }
  const reviewContext = obstacle && (await reviewContextOf(resolved, assessment));
  return {
    change(draft, call) {
      if (obstacle) adoptArguments(call, assessment.args);
      setRequired(call, required);
      recordVerdict(draft, call, assessment, policy);
      if (obstacle) askAgain(draft, call, obstacle, reviewContext);
      else voidCall(draft, call, 'denied', notices.denied(assessment.findings));
    },
  };
}

/** The first attempt may have changed the facts, so they are taken as they were. The policy and the holds are today's. */
async function planAutomaticRetry(lease: JobLease, resolved: ResolvedCall): Promise<Plan | undefined> {
  const { policy, store } = lease.runtime;
  const decision = await judgeAgain(resolved, await store.holds.list(), 'as then');
  const required = requiredNow(lease.state, resolved.call, decision.required);
  const isCleared = isAtLeastAsStrict(metBy(approvalsOf(lease.state, resolved.call)), required);
  if (decision.action !== 'deny' && isCleared)
    return start(lease, resolved, reproduce(resolved.callable, resolved.call), required);
  if (!mayHaveTakenEffect(resolved.call)) return undefined;
  const now = decision.action === 'deny' ? `the rule "${decision.rule}" now denies it` : 'it now needs more approval';
  return {
    change(draft, call) {
      setRequired(call, required);
      recordVerdict(draft, call, { decision }, policy);
      askWhatHappened(draft, call, `It was cut off and may have taken effect. It was not run again, because ${now}.`);
    },
  };
}

async function planFor(lease: JobLease, resolved: ResolvedCall): Promise<Plan> {
  const { call: seen } = resolved;
  const wasAskedAbout = lease.state.approvals.some(
    ({ callId, kind }) => callId === seen.id && kind === 'unknown_outcome',
  );
  const retry = seen.attempts > 0 && !wasAskedAbout ? await planAutomaticRetry(lease, resolved) : undefined;
  if (retry) return retry;
  if (seen.approvalId) return planApproved(lease, resolved);
  // A handoff that waited for its siblings is judged on the state that they have left.
  const judged = await judgeCall(resolved, seen.kind === 'tool' ? await lease.runtime.store.holds.list() : []);
  const args = judged.assessment.refused ? undefined : judged.assessment.args;
  return { change: (draft, call) => pass(draft, call, judged, lease), args };
}

/** Starts a call that is ready: approved, due another attempt, or a handoff whose turn has come. */
export async function resumeCall(lease: JobLease, seen: CallRow): Promise<void> {
  // First, so that an approved call is judged on the tool that its server has now.
  const outage = seen.approvalId ? await lease.runtime.effects.outageFor(seen) : undefined;
  const enabled = seen.approvalId ? undefined : lease.enabledTools.get(seen.runId);
  const resolved = outage ? undefined : await resolveCall(lease.callbacks, seen, enabled);
  const otherwise: Plan = outage ? { change: (draft, call) => waitForServer(draft, call, outage) } : DROP;
  const { change, args } = resolved ? await planFor(lease, resolved) : otherwise;
  await lease.commit((draft) => {
    const call = callById(draft, seen.id);
    if (call?.status !== 'ready' || call.approvalId !== seen.approvalId || draft.session.operator) return;
    if (call.kind === 'tool' || mayHandOff(draft, call)) change(draft, call);
  });
  if (resolved && args) await carryOut(lease, resolved, args);
}
