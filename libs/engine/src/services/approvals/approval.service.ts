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
import type { Runtime } from '../../runtime/runtime.js';
import { callById } from '../../state/select.js';
import { notices } from '../../state/notices.js';
import { approvalView } from '../views/approval-view.js';
import { closed, forbidding } from './decide.js';
import { approvalIn, changeApproval, notFound, takeDecision } from './take-decision.js';
import { isWithdrawable, withdrawApproval } from '../../state/withdraw.js';
import { editableOf } from './written.js';

const CLAIM_MS = 5 * 60_000;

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
    const after = await takeDecision(this.runtime, await this.load(user, id), id, user, decision, via);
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
    return requireView(approvalIn(await changeApproval(this.runtime, await this.load(user, id), id, change), id), user);
  }

  private async load(user: User, id: string): Promise<SessionState> {
    const state = await this.runtime.store.journal.loadByApproval(id);
    if (!state) throw notFound();
    requireView(approvalIn(state, id), user);
    return state;
  }
}
