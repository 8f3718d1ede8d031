import { isPure, workflowOf } from '@app/config';
import { type CallRow, type Draft, MAIN_THREAD } from '@app/store';
import { adoptArguments, assess, type Assessment, dossierOf, type Refused } from '../../gate/assess.js';
import { type Subject, subjectOf } from '../../runtime/resolved-call.js';
import type { Policy } from '../../agents/policy/policy.js';
import { causeOf, recordFindings } from '../../gate/guardrails/screening.js';
import { skipCall, voidCall } from '../../state/calls.js';
import { type Dossier, openCard, setRequired } from '../../state/cards.js';
import { moveCall } from '../../state/moves.js';
import { failRun } from '../../state/runs.js';
import { callById, mayHandOff, openRun } from '../../state/select.js';
import { told } from '../../state/told.js';
import { allEnded } from '../all-ended.js';
import type { Turn } from '../job-lease.js';
import { begin, carryOut } from './start-call.js';

interface Judged {
  subject: Subject;
  assessment: Assessment | Refused;
  dossier: Dossier;
}

/** Its verdict or result can depend on what the calls before it did, so it is judged after them and before the next. */
function goesAlone({ callable }: Subject, policy: Policy): boolean {
  const readsState = callable.kind === 'tool' && (callable.isBuiltIn || callable.settings.preview !== undefined);
  return readsState || policy.rulesOn(callable).some((rule) => rule.isConditional);
}

/** The next calls of the reply that can be judged, and then run, side by side. */
async function nextWave(turn: Turn, first: CallRow): Promise<Subject[]> {
  const wave: Subject[] = [];
  for (const call of turn.state.calls.filter(({ status, runId }) => status === 'proposed' && runId === first.runId)) {
    const subject = await subjectOf(turn.host, call, turn.offers.get(call.runId));
    if (!subject) break;
    if (goesAlone(subject, turn.runtime.policy)) return wave.length > 0 ? wave : [subject];
    wave.push(subject);
  }
  return wave;
}

export async function judgeCall(subject: Subject, holds: string[]): Promise<Judged> {
  const assessment = await assess(subject, subject.call.argumentsText, holds);
  const isCarded = !assessment.refused && assessment.ruling.required.length > 0;
  return { subject, assessment, dossier: isCarded ? await dossierOf(subject, assessment) : {} };
}

export function refuse(draft: Draft, call: CallRow, refusal: Refused): void {
  const { refused, reason, findings, fatal } = refusal;
  recordFindings(draft, findings, { callId: call.id });
  voidCall(draft, call, refused, told[refused](reason));
  const run = openRun(draft, call.runId);
  if (fatal && run) failRun(draft, run, { code: 'guardrail', message: causeOf(refusal) });
}

export function recordVerdict(
  draft: Draft,
  call: CallRow,
  { ruling }: Pick<Assessment, 'ruling'>,
  policy: Policy,
): void {
  call.verdict = policy.verdictOf(ruling);
  draft.emit('call.gated', {
    callId: call.id,
    tool: call.tool,
    agent: call.agent,
    arguments: call.arguments ?? {},
    ...call.verdict,
  });
}

function hasHolder({ callable, call }: Subject): boolean {
  if (callable.kind !== 'tool' || isPure(callable.tool) || (callable.isBuiltIn && !callable.inner)) return false;
  return call.thread !== MAIN_THREAD || workflowOf(callable.agent) !== undefined;
}

export function pass(draft: Draft, call: CallRow, { subject, assessment, dossier }: Judged, turn: Turn): void {
  if (assessment.refused) return refuse(draft, call, assessment);
  const { args, findings, gated, ruling } = assessment;
  recordFindings(draft, findings, { callId: call.id });
  if (findings.some(({ action }) => action === 'rewrite')) call.remarks.push(told.rewritten(args.json));
  adoptArguments(call, args);
  call.gated = { ...gated, ...(hasHolder(subject) && { hasHolder: true }) };
  recordVerdict(draft, call, assessment, turn.runtime.policy);
  if (ruling.action === 'deny') return voidCall(draft, call, 'denied', told.denied);
  const [terms] = ruling.required;
  if (terms) {
    setRequired(call, ruling.required);
    moveCall(call, 'pending');
    openCard(draft, subject.callable.kind, terms, dossier, call);
  } else if (call.kind === 'handoff' && !mayHandOff(draft, call)) moveCall(call, 'ready');
  else begin(draft, call, subject.callable, turn);
}

/** Judges proposed calls. The commit that allows a call also marks it started. */
export async function gateCalls(turn: Turn, first: CallRow): Promise<void> {
  const { store } = turn.runtime;
  const [wave, holds] = await Promise.all([nextWave(turn, first), store.holds.tools()]);
  const judged = await Promise.all(wave.map((subject) => judgeCall(subject, holds)));

  await turn.commit((draft) => {
    const gone = wave.length === 0 ? callById(draft, first.id) : undefined;
    if (gone?.status === 'proposed') skipCall(draft, gone, 'unavailable', told.unavailable);
    // Refusals first: one that ends the run must keep its siblings from starting.
    for (const one of judged.toSorted((a, b) => Number(!a.assessment.refused) - Number(!b.assessment.refused))) {
      const call = callById(draft, one.subject.call.id);
      if (call?.status === 'proposed') pass(draft, call, one, turn);
    }
  });

  await allEnded(
    judged.flatMap(({ subject, assessment }) => (assessment.refused ? [] : [carryOut(turn, subject, assessment.args)])),
  );
}
