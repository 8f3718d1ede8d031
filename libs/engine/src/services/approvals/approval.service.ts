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
import { told } from '../../state/told.js';
import { approvalView } from '../views/approval-view.js';
import { applyDeadlines } from '../../state/deadlines.js';
import { castVote, closed, forbidding, objectionTo } from './decide.js';
import { prepareEdit } from './edit.js';
import { dropVotes, lapsesOn } from '../../gate/votes.js';
import { isWithdrawable, withdrawCard } from '../../state/withdraw.js';
import { editableOf } from './written.js';

const CLAIM_MS = 5 * 60_000;

const notFound = (): Refusal => new Refusal('not_found', 'There is no such card.');

function cardIn(state: SessionState, id: string): ApprovalRow {
  const card = state.cards.find((one) => one.id === id);
  if (!card) throw notFound();
  return card;
}

function requireView(card: ApprovalRow | null, user: User): Approval {
  const view = card && approvalView(card, user);
  if (!view) throw notFound();
  return view;
}

/** What people do with cards. */
export class ApprovalService {
  constructor(private readonly runtime: Runtime) {}

  async get(user: User, id: string): Promise<Approval> {
    return requireView(await this.runtime.store.approvals.find(id), user);
  }

  async list(user: User, query: ApprovalQuery): Promise<Page<Approval>> {
    const { items, nextCursor } = await this.runtime.store.approvals.list(visibilityOf(user), query);
    return { items: items.flatMap((card) => approvalView(card, user) ?? []), nextCursor };
  }

  /** What an edit starts from. */
  async written(user: User, id: string): Promise<Written> {
    const state = await this.load(user, id);
    const card = cardIn(state, id);
    if (viewOf(user, card) !== 'staff') throw new Refusal('forbidden', 'This is for staff.');
    const call = callById(state, card.callId);
    const shown = card.arguments ?? {};
    // A card that has closed cannot be edited, and its call may have moved on.
    if (!call || card.status !== 'pending') return { arguments: shown };
    return { arguments: editableOf(this.runtime.graph.find(call), call, shown) };
  }

  async decide(user: User, id: string, decision: Decision): Promise<Approval> {
    let state = await this.load(user, id);
    const { asWritten = false } = decision;
    const isEcho = !asWritten && isSameJson(decision.arguments, cardIn(state, id).arguments);
    const edited = isEcho ? undefined : decision.arguments;
    const objection = (card: ApprovalRow): Refusal | undefined =>
      objectionTo(user, card, decision, edited !== undefined);
    // An edit runs the builder's code, which is only for someone who could then decide.
    if (edited) state = await this.change(state, id, (_draft, card) => objection(card));
    const edit = edited && (await prepareEdit(this.runtime, state, cardIn(state, id), user, edited, asWritten));
    const lapses = await lapsesOn(this.runtime, cardIn(state, id));
    const after = await this.change(state, id, (draft, card) => {
      dropVotes(draft, card, lapses);
      const refusal = objection(card);
      if (refusal) return refusal;
      edit?.apply(draft, card);
      if (edit?.isForeseen !== false && !forbidding(user, card)) castVote(draft, card, user, decision);
      return undefined;
    });
    return requireView(cardIn(after, id), user);
  }

  withdraw(user: User, id: string): Promise<Approval> {
    return this.act(user, id, (draft, card) => {
      if (!owns(user, card)) return new Refusal('forbidden', 'Only the customer withdraws a card.');
      if (!isWithdrawable(card))
        return closed(card) ?? new Refusal('invalid', 'This call may have run, so its card cannot be withdrawn.');
      withdrawCard(draft, card, told.withdrawnByCustomer, personOf(user));
      return undefined;
    });
  }

  /** Tells other staff that this one has the card open. */
  async look(user: User, id: string): Promise<void> {
    const card = await this.runtime.store.approvals.find(id);
    requireView(card, user);
    if (!card || viewOf(user, card) !== 'staff') throw new Refusal('forbidden', 'This is for staff.');
    this.runtime.signals.emit('look', {
      approvalId: id,
      by: personOf(user),
      owner: { userId: card.userId, issuer: card.issuer },
    });
  }

  /** Tells other reviewers that this one is on it. It never keeps them from deciding. */
  claim(user: User, id: string): Promise<Approval> {
    return this.act(user, id, (draft, card) => {
      const refusal = forbidding(user, card) ?? closed(card);
      if (refusal) return refusal;
      if (card.action === 'confirm') return new Refusal('invalid', 'A confirmation needs no claim.');
      const holder = card.claim && card.claim.until > draft.now ? card.claim.by : undefined;
      if (holder && !isSamePerson(holder, user))
        return new Refusal('conflict', `${holder.name} has claimed this card.`);
      const by = personOf(user);
      card.claim = { by, until: new Date(Date.parse(draft.now) + CLAIM_MS).toISOString() };
      if (!holder)
        draft.emit('approval.claimed', { approvalId: id, callId: card.callId ?? undefined, by, digest: card.digest });
      return undefined;
    });
  }

  unclaim(user: User, id: string): Promise<Approval> {
    return this.act(user, id, (_draft, card) => {
      if (card.claim && isSamePerson(card.claim.by, user)) card.claim = null;
      return forbidding(user, card);
    });
  }

  private async act(
    user: User,
    id: string,
    change: (draft: Draft, card: ApprovalRow) => Refusal | undefined,
  ): Promise<Approval> {
    return requireView(cardIn(await this.change(await this.load(user, id), id, change), id), user);
  }

  private async load(user: User, id: string): Promise<SessionState> {
    const state = await this.runtime.store.journal.loadByCard(id);
    if (!state) throw notFound();
    requireView(cardIn(state, id), user);
    return state;
  }

  /** `change` returns its refusal rather than throwing it, so that a deadline which has passed is still stored. */
  private async change(
    state: SessionState,
    id: string,
    change: (draft: Draft, card: ApprovalRow) => Refusal | undefined,
  ): Promise<SessionState> {
    const onTime = (draft: Draft): Refusal | undefined => {
      const card = cardIn(draft, id);
      applyDeadlines(draft, card);
      return change(draft, card);
    };
    const { result, draft } = await this.runtime.commit(state, onTime, { cardId: id });
    if (result) throw result;
    return draft;
  }
}
