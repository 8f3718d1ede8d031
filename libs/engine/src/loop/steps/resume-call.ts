import type { ApprovalRow, CallRow, Draft } from '@app/store';
import type { Arguments } from '../../agents/arguments.js';
import { reproduce } from '../../agents/written-form.js';
import { adoptArguments, assess, dossierOf, judgeAgain } from '../../gate/assess.js';
import { approvalsOf, obstacleTo, requiredNow } from '../../gate/clearance.js';
import { lapsesOn } from '../../gate/votes.js';
import { type Subject, subjectOf } from '../../runtime/resolved-call.js';
import { askAgain, askWhatHappened, voidCall } from '../../state/calls.js';
import { mayHaveTakenEffect, setRequired } from '../../state/cards.js';
import { waitForServer } from '../../state/outages.js';
import { isAtLeastAsStrict, metBy, type Requirement } from '../../state/requirement.js';
import { callById, cardOf, mayHandOff } from '../../state/select.js';
import { told } from '../../state/told.js';
import type { Turn } from '../job-lease.js';
import { judgeCall, pass, recordVerdict, refuse } from './gate-calls.js';
import { begin, carryOut } from './start-call.js';

/** What to store about the call, and the arguments to run it with if that starts it. */
interface Plan {
  change: (draft: Draft, call: CallRow) => void;
  args?: Arguments;
}

const DROP: Plan = { change: (draft, call) => voidCall(draft, call, 'unavailable', told.unavailable) };

function start(turn: Turn, { callable }: Subject, args: Arguments | undefined, required: Requirement): Plan {
  if (!args) return DROP;
  const change: Plan['change'] = (draft, call) => {
    call.argumentsText = args.text;
    setRequired(call, required);
    begin(draft, call, callable, turn);
  };
  return { change, args };
}

async function lapsedAmong({ runtime }: Turn, cards: ApprovalRow[]): Promise<Map<string, string>> {
  const lapsed = new Map<string, string>();
  for (const card of cards) for (const { why } of await lapsesOn(runtime, card)) lapsed.set(card.id, why);
  return lapsed;
}

/** The world and the config may have moved on. That can stop an approved call, but never frees it from its card. */
async function planApproved(turn: Turn, subject: Subject): Promise<Plan> {
  const { policy, store } = turn.runtime;
  const card = cardOf(turn.state, subject.call);
  if (!card) throw new Error(`The card of ${subject.call.id} is missing.`);
  const approvals = approvalsOf(turn.state, subject.call);
  // Any review meets a hold.
  const holds = approvals.some(({ action }) => action === 'review') ? [] : await store.holds.tools();
  const text = reproduce(subject.callable, subject.call)?.text ?? subject.call.argumentsText;
  const assessment = await assess(subject, text, holds);
  if (assessment.refused)
    return assessment.refused === 'invalid' ? DROP : { change: (draft, call) => refuse(draft, call, assessment) };

  const isDenied = assessment.ruling.action === 'deny';
  const required = requiredNow(turn.state, subject.call, assessment.ruling.required);
  const lapsed = await lapsedAmong(turn, approvals);
  const obstacle = isDenied ? undefined : obstacleTo(card, approvals, required, assessment, lapsed);
  if (!isDenied && !obstacle) return start(turn, subject, assessment.args, required);
  const dossier = obstacle && (await dossierOf(subject, assessment));
  return {
    change(draft, call) {
      if (obstacle) adoptArguments(call, assessment.args);
      setRequired(call, required);
      recordVerdict(draft, call, assessment, policy);
      if (obstacle) askAgain(draft, call, obstacle, dossier);
      else voidCall(draft, call, 'denied', told.denied);
    },
  };
}

/** The first attempt may have changed the facts, so they are taken as they were. The policy and the holds are today's. */
async function planAutomaticRetry(turn: Turn, subject: Subject): Promise<Plan | undefined> {
  const { policy, store } = turn.runtime;
  const ruling = await judgeAgain(subject, await store.holds.tools());
  const required = requiredNow(turn.state, subject.call, ruling.required);
  const isCleared = isAtLeastAsStrict(metBy(approvalsOf(turn.state, subject.call)), required);
  if (ruling.action !== 'deny' && isCleared)
    return start(turn, subject, reproduce(subject.callable, subject.call), required);
  if (!mayHaveTakenEffect(subject.call)) return undefined;
  const now = ruling.action === 'deny' ? `the rule "${ruling.rule}" now denies it` : 'it now needs more approval';
  return {
    change(draft, call) {
      setRequired(call, required);
      recordVerdict(draft, call, { ruling }, policy);
      askWhatHappened(draft, call, `It was cut off and may have taken effect. It was not run again, because ${now}.`);
    },
  };
}

async function planFor(turn: Turn, subject: Subject): Promise<Plan> {
  const { call: seen } = subject;
  const wasAskedAbout = turn.state.cards.some(({ callId, kind }) => callId === seen.id && kind === 'unknown_outcome');
  const retry = seen.attempts > 0 && !wasAskedAbout ? await planAutomaticRetry(turn, subject) : undefined;
  if (retry) return retry;
  if (seen.approvalId) return planApproved(turn, subject);
  // A handoff that waited for its siblings is judged on the state that they have left.
  const judged = await judgeCall(subject, seen.kind === 'tool' ? await turn.runtime.store.holds.tools() : []);
  const args = judged.assessment.refused ? undefined : judged.assessment.args;
  return { change: (draft, call) => pass(draft, call, judged, turn), args };
}

/** Starts a call that is ready: approved, due another attempt, or a handoff whose turn has come. */
export async function resumeCall(turn: Turn, seen: CallRow): Promise<void> {
  // First, so that an approved call is judged on the tool that its server has now.
  const outage = seen.approvalId ? await turn.runtime.effects.outageFor(seen) : undefined;
  const offer = seen.approvalId ? undefined : turn.offers.get(seen.runId);
  const subject = outage ? undefined : await subjectOf(turn.host, seen, offer);
  const otherwise: Plan = outage ? { change: (draft, call) => waitForServer(draft, call, outage) } : DROP;
  const { change, args } = subject ? await planFor(turn, subject) : otherwise;
  await turn.commit((draft) => {
    const call = callById(draft, seen.id);
    if (call?.status !== 'ready' || call.approvalId !== seen.approvalId || draft.session.operator) return;
    if (call.kind === 'tool' || mayHandOff(draft, call)) change(draft, call);
  });
  if (subject && args) await carryOut(turn, subject, args);
}
