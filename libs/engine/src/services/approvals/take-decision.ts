import { type Decision, isCustomerOf, Refusal, type User, whyNotDecider } from '@app/protocol';
import type { ApprovalRow, Draft, SessionState } from '@app/store';
import { isSameJson } from '../../base/digest.js';
import { dropVotes, lapsesOn } from '../../gate/votes.js';
import type { LoopRuntime } from '../../runtime/runtime.js';
import { applyDeadlines } from '../../state/deadlines.js';
import { castVote, forbidding, objectionTo } from './decide.js';
import { prepareEdit } from './edit.js';

export const notFound = (): Refusal => new Refusal('not_found', 'There is no such card.');

export function approvalIn(state: SessionState, id: string): ApprovalRow {
  const approval = state.approvals.find((one) => one.id === id);
  if (!approval) throw notFound();
  return approval;
}

/** `change` returns its refusal rather than throwing it, so that a deadline which has passed is still stored. */
export async function changeApproval(
  runtime: LoopRuntime,
  state: SessionState,
  id: string,
  change: (draft: Draft, approval: ApprovalRow) => Refusal | undefined,
): Promise<SessionState> {
  const onTime = (draft: Draft): Refusal | undefined => {
    const approval = approvalIn(draft, id);
    applyDeadlines(draft, approval);
    return change(draft, approval);
  };
  const { result, draft } = await runtime.commit(state, onTime, { approvalId: id });
  if (result) throw result;
  return draft;
}

/** The whole of a decision, with its edit. Rejects with a `Refusal` if it does not count. */
export async function takeDecision(
  runtime: LoopRuntime,
  loaded: SessionState,
  id: string,
  user: User,
  decision: Decision,
  via?: string,
): Promise<SessionState> {
  const card = approvalIn(loaded, id);
  const whyNot = card.action === 'review' && isCustomerOf(user, loaded.session) && whyNotDecider(user, card, true);
  if (whyNot) throw new Refusal('forbidden', whyNot);
  const { asWritten = false } = decision;
  const isEcho = !asWritten && isSameJson(decision.arguments, card.arguments);
  const edited = isEcho ? undefined : decision.arguments;
  const objection = (approval: ApprovalRow): Refusal | undefined =>
    objectionTo(user, approval, decision, edited !== undefined);
  // An edit runs the builder's code, which is only for someone who could then decide.
  const state = edited ? await changeApproval(runtime, loaded, id, (_draft, approval) => objection(approval)) : loaded;
  const edit = edited && (await prepareEdit(runtime, state, approvalIn(state, id), user, edited, asWritten));
  const lapses = await lapsesOn(runtime, approvalIn(state, id));
  return changeApproval(runtime, state, id, (draft, approval) => {
    dropVotes(draft, approval, lapses);
    const refusal = objection(approval);
    if (refusal) return refusal;
    edit?.apply(draft, approval, decision.note);
    if (edit?.isForeseen !== false && !forbidding(user, approval)) castVote(draft, approval, user, decision, via);
    return undefined;
  });
}
