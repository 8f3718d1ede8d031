import type { CallRow, Draft } from '@app/store';
import { adoptArguments, assess, dossierOf } from '../../gate/assess.js';
import { obstacleTo } from '../../gate/clearance.js';
import { type Subject, subjectOf } from '../../gate/subject.js';
import type { Arguments } from '../../graph/arguments.js';
import { reproduce } from '../../graph/written-form.js';
import { outageFor } from '../../mcp/outage.js';
import { askAgain, voidCall } from '../../state/calls.js';
import { waitForServer } from '../../state/outages.js';
import { callById, cardOf, mayHandOff } from '../../state/select.js';
import { told } from '../../state/told.js';
import type { Turn } from '../turn.js';
import { judgeCall, pass, recordVerdict, refuse } from './gate-calls.js';
import { begin, carryOut } from './start-call.js';

/** What to store about the call, and the arguments to run it with if that starts it. */
interface Plan {
  change: (draft: Draft, call: CallRow) => void;
  args?: Arguments;
}

const DROP: Plan = { change: (draft, call) => voidCall(draft, call, 'unavailable', told.unavailable) };

function start({ callable }: Subject, args: Arguments | undefined): Plan {
  if (!args) return DROP;
  const change: Plan['change'] = (draft, call) => {
    call.argumentsText = args.text;
    begin(draft, call, callable);
  };
  return { change, args };
}

/** The world and the config may have moved on. That can stop an approved call, but never frees it from its card. */
async function planApproved(turn: Turn, subject: Subject): Promise<Plan> {
  const { policy, store } = turn.runtime;
  const card = cardOf(turn.state, subject.call);
  if (!card) throw new Error(`The card of ${subject.call.id} is missing.`);
  const holds = card.action === 'confirm' ? await store.holds.tools() : [];
  const assessment = await assess(
    subject,
    reproduce(subject.callable, subject.call)?.text ?? subject.call.argumentsText,
    holds,
  );
  if (assessment.refused)
    return assessment.refused === 'invalid' ? DROP : { change: (draft, call) => refuse(draft, call, assessment) };

  const isDenied = assessment.ruling.action === 'deny';
  const obstacle = isDenied
    ? undefined
    : obstacleTo(
        card,
        turn.state.cards.filter(({ callId }) => callId === card.callId),
        assessment,
      );
  if (!isDenied && !obstacle) return start(subject, assessment.args);
  const dossier = obstacle && (await dossierOf(subject, assessment));
  return {
    change(draft, call) {
      if (obstacle) adoptArguments(call, assessment.args);
      recordVerdict(draft, call, assessment, policy);
      if (obstacle) askAgain(draft, call, obstacle, dossier);
      else voidCall(draft, call, 'denied', told.denied);
    },
  };
}

async function planFor(turn: Turn, subject: Subject): Promise<Plan> {
  const { attempts, effect, approvalId } = subject.call;
  const isAutomaticRetry = attempts > 0 && effect !== 'write';
  if (isAutomaticRetry) return start(subject, reproduce(subject.callable, subject.call));
  if (approvalId) return planApproved(turn, subject);
  // A handoff that waited for its siblings is judged on the state that they have left.
  const judged = await judgeCall(subject, []);
  const args = judged.assessment.refused ? undefined : judged.assessment.args;
  return { change: (draft, call) => pass(draft, call, judged, turn.runtime.policy), args };
}

/** Starts a call that is ready: approved, due another attempt, or a handoff whose turn has come. */
export async function resumeCall(turn: Turn, seen: CallRow): Promise<void> {
  const { graph, rehearsal } = turn.runtime;
  // First, so that an approved call is judged on the tool that its server has now.
  const outage = seen.approvalId && !rehearsal ? await outageFor(graph, seen) : undefined;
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
