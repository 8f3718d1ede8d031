import {
  type Approval,
  type ApprovalQuery,
  type Decision,
  isSamePerson,
  type Page,
  personOf,
  Refusal,
  type User,
  type Written,
} from '@app/protocol';
import type { ApprovalRow, Draft, SessionState } from '@app/store';
import { owns, viewOf, visibilityOf } from '../../base/access.js';
import { isSameJson } from '../../base/digest.js';
import type { Runtime } from '../../runtime/runtime.js';
import { callById } from '../../state/select.js';
import { notices } from '../../state/notices.js';
import { approvalView } from '../views/approval-view.js';
import { applyDeadlines } from '../../state/deadlines.js';
import { castVote, closed, forbidding, objectionTo } from './decide.js';
import { prepareEdit } from './edit.js';
import { dropVotes, lapsesOn } from '../../gate/votes.js';
import { isWithdrawable, withdrawApproval } from '../../state/withdraw.js';
import { editableOf } from './written.js';

const CLAIM_MS = 5 * 60_000;

const notFound = (): Refusal => new Refusal('not_found', 'There is no such card.');

function approvalIn(state: SessionState, id: string): ApprovalRow {
  const approval = state.approvals.find((one) => one.id === id);
  if (!approval) throw notFound();
  return approval;
}

function requireView(approval: ApprovalRow | null, user: User): Approval {
  const view = approval && approvalView(approval, user);
  if (!view) throw notFound();
  return view;
}

/** What people do with approvals. */
export class ApprovalService {
  constructor(private readonly runtime: Runtime) {}

  async get(user: User, id: string): Promise<Approval> {
    return requireView(await this.runtime.store.approvals.find(id), user);
  }

  async list(user: User, query: ApprovalQuery): Promise<Page<Approval>> {
    const { items, nextCursor } = await this.runtime.store.approvals.list(visibilityOf(user), query);
    return { items: items.flatMap((approval) => approvalView(approval, user) ?? []), nextCursor };
  }

  /** What an edit starts from. */
  async written(user: User, id: string): Promise<Written> {
    const state = await this.load(user, id);
    const approval = approvalIn(state, id);
    if (viewOf(user, approval) !== 'staff') throw new Refusal('forbidden', 'This is for staff.');
    const call = callById(state, approval.callId);
    const shown = approval.arguments ?? {};
    // An approval that has closed cannot be edited, and its call may have moved on.
    if (!call || approval.status !== 'pending') return { arguments: shown };
    return { arguments: editableOf(this.runtime.graph.find(call), call, shown) };
  }

  /** `via` says where the decision was made, for the audit trail. */
  async decide(user: User, id: string, decision: Decision, via = 'http'): Promise<Approval> {
    let state = await this.load(user, id);
    const { asWritten = false } = decision;
    const isEcho = !asWritten && isSameJson(decision.arguments, approvalIn(state, id).arguments);
    const edited = isEcho ? undefined : decision.arguments;
    const objection = (approval: ApprovalRow): Refusal | undefined =>
      objectionTo(user, approval, decision, edited !== undefined);
    // An edit runs the builder's code, which is only for someone who could then decide.
    if (edited) state = await this.change(state, id, (_draft, approval) => objection(approval));
    const edit = edited && (await prepareEdit(this.runtime, state, approvalIn(state, id), user, edited, asWritten));
    const lapses = await lapsesOn(this.runtime, approvalIn(state, id));
    const after = await this.change(state, id, (draft, approval) => {
      dropVotes(draft, approval, lapses);
      const refusal = objection(approval);
      if (refusal) return refusal;
      edit?.apply(draft, approval, decision.note);
      if (edit?.isForeseen !== false && !forbidding(user, approval)) castVote(draft, approval, user, decision, via);
      return undefined;
    });
    return requireView(approvalIn(after, id), user);
  }

  withdraw(user: User, id: string): Promise<Approval> {
    return this.act(user, id, (draft, approval) => {
      if (!owns(user, approval)) return new Refusal('forbidden', 'Only the customer withdraws a card.');
      if (!isWithdrawable(approval))
        return closed(approval) ?? new Refusal('invalid', 'This call may have run, so its card cannot be withdrawn.');
      withdrawApproval(draft, approval, notices.withdrawnByCustomer, personOf(user));
      return undefined;
    });
  }

  /** Tells other staff that this one has the approval open. */
  async look(user: User, id: string): Promise<void> {
    const approval = await this.runtime.store.approvals.find(id);
    requireView(approval, user);
    if (!approval || viewOf(user, approval) !== 'staff') throw new Refusal('forbidden', 'This is for staff.');
    this.runtime.signals.emit('look', {
      approvalId: id,
      by: personOf(user),
      owner: { userId: approval.userId, issuer: approval.issuer },
    });
  }

  /** Tells other reviewers that this one is on it. It never keeps them from deciding. */
  claim(user: User, id: string): Promise<Approval> {
    return this.act(user, id, (draft, approval) => {
      const refusal = forbidding(user, approval) ?? closed(approval);
      if (refusal) return refusal;
      if (approval.action === 'confirm') return new Refusal('invalid', 'A confirmation needs no claim.');
      const holder = approval.claim && approval.claim.until > draft.now ? approval.claim.by : undefined;
      if (holder && !isSamePerson(holder, user))
        return new Refusal('conflict', `${holder.name} has claimed this card.`);
      const by = personOf(user);
      approval.claim = { by, until: new Date(Date.parse(draft.now) + CLAIM_MS).toISOString() };
      if (!holder)
        draft.emit('approval.claimed', {
          approvalId: id,
          callId: approval.callId ?? undefined,
          by,
          digest: approval.digest,
        });
      return undefined;
    });
  }

  unclaim(user: User, id: string): Promise<Approval> {
    return this.act(user, id, (_draft, approval) => {
      if (approval.claim && isSamePerson(approval.claim.by, user)) approval.claim = null;
      return forbidding(user, approval);
    });
  }

  private async act(
    user: User,
    id: string,
    change: (draft: Draft, approval: ApprovalRow) => Refusal | undefined,
  ): Promise<Approval> {
    return requireView(approvalIn(await this.change(await this.load(user, id), id, change), id), user);
  }

  private async load(user: User, id: string): Promise<SessionState> {
    const state = await this.runtime.store.journal.loadByApproval(id);
    if (!state) throw notFound();
    requireView(approvalIn(state, id), user);
    return state;
  }

  /** `change` returns its refusal rather than throwing it, so that a deadline which has passed is still stored. */
  private async change(
    state: SessionState,
    id: string,
    change: (draft: Draft, approval: ApprovalRow) => Refusal | undefined,
  ): Promise<SessionState> {
    const onTime = (draft: Draft): Refusal | undefined => {
      const approval = approvalIn(draft, id);
      applyDeadlines(draft, approval);
      return change(draft, approval);
    };
    const { result, draft } = await this.runtime.commit(state, onTime, { approvalId: id });
    if (result) throw result;
    return draft;
  }
}
