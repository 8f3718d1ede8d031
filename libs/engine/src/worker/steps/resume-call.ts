import type { ApprovalRow, CallRow, Draft } from '@app/store';
import { isSameJson } from '../../digest.js';
import { adoptArguments, assess, type Assessment, dossierOf } from '../../gate/assess.js';
import { type Subject, subjectOf } from '../../gate/subject.js';
import type { Arguments } from '../../graph/arguments.js';
import { parseArguments } from '../../graph/callable.js';
import { askWhatHappened, voidCall } from '../../state/calls.js';
import { type Dossier, openCard, resolveCard, termsOf } from '../../state/cards.js';
import { moveCall } from '../../state/moves.js';
import { callById, cardOf, mayHandOff } from '../../state/select.js';
import { told } from '../../state/told.js';
import type { Turn } from '../turn.js';
import { recordVerdict, refuse } from './gate-calls.js';
import { begin, carryOut } from './start-call.js';

/** The stored arguments, if the tool would still get exactly them. The second try pins a default that is not constant. */
function reproduce({ callable, call }: Subject): Arguments | undefined {
  for (const text of [call.argumentsText, JSON.stringify(call.arguments)]) {
    const parsed = parseArguments(callable, text);
    if (!('problem' in parsed) && isSameJson(parsed.json, call.arguments)) return parsed;
  }
  return undefined;
}

function whyStale(card: ApprovalRow, { args, preview, ruling }: Assessment): string | undefined {
  if (!isSameJson(args.json, card.arguments))
    return 'The tool would now get other arguments than those that were approved.';
  if (!isSameJson(preview?.facts ?? null, card.preview?.facts ?? null))
    return 'The facts have changed since the last card.';
  return card.action === 'confirm' && ruling.action === 'review' ? 'The call now needs a reviewer.' : undefined;
}

function reopen(
  draft: Draft,
  call: CallRow,
  card: ApprovalRow,
  why: string,
  { args, ruling }: Assessment,
  dossier: Dossier,
): void {
  resolveCard(draft, card, 'stale');
  adoptArguments(call, args);
  if (card.kind === 'unknown_outcome')
    return askWhatHappened(draft, call, `${why} The first attempt may have taken effect.`, dossier);
  moveCall(call, 'pending');
  const terms = ruling.action === 'review' ? ruling : termsOf(card);
  openCard(draft, card.kind, { ...terms, why: [why, ruling.why].filter(Boolean).join(' ') }, dossier, call);
}

/**
 * Starts a call that is ready: approved, waiting its turn, or due another attempt. An approved call passes the gate
 * once more, since the world and the config may have moved on. That can stop it, but never frees it from its card.
 */
export async function resumeCall(turn: Turn, seen: CallRow): Promise<void> {
  const { policy, store } = turn.runtime;
  const commit = (change: (draft: Draft, call: CallRow) => void): Promise<void> =>
    turn.commit((draft) => {
      const call = callById(draft, seen.id);
      if (call?.status !== 'ready' || call.approvalId !== seen.approvalId || draft.session.operator) return;
      if (call.kind === 'tool' || mayHandOff(draft, call)) change(draft, call);
    });
  const drop = (): Promise<void> => commit((draft, call) => voidCall(draft, call, 'unavailable', told.unavailable));

  const subject = await subjectOf(turn.host, seen, seen.approvalId ? undefined : turn.offers.get(seen.runId));
  if (!subject) return drop();
  let args = reproduce(subject);
  const card = cardOf(turn.state, seen);
  const isAutomaticRetry = seen.attempts > 0 && seen.effect !== 'write';

  if (card && !isAutomaticRetry) {
    const holds = card.action === 'confirm' ? await store.holds.tools() : [];
    const assessment = await assess(subject, args?.text ?? seen.argumentsText, holds);
    if (assessment.refused)
      return assessment.refused === 'invalid' ? drop() : commit((draft, call) => refuse(draft, call, assessment));
    if (assessment.ruling.action === 'deny') {
      return commit((draft, call) => {
        recordVerdict(draft, call, assessment, policy);
        voidCall(draft, call, 'denied', told.denied);
      });
    }
    const why = whyStale(card, assessment);
    if (why) {
      const dossier = await dossierOf(subject, assessment);
      return commit((draft, call) => {
        reopen(draft, call, cardOf(draft, call) ?? card, why, assessment, dossier);
        recordVerdict(draft, call, assessment, policy);
      });
    }
    args = assessment.args;
  }

  if (!args) return drop();
  const { text } = args;
  await commit((draft, call) => {
    call.argumentsText = text;
    begin(draft, call, subject.callable);
  });
  await carryOut(turn, subject, args);
}
