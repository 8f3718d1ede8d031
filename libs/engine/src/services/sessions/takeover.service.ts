import type { AgentSummary, MessageReceipt, NewReply, Page, Person, Release, Seen, Session } from '@app/protocol';
import {
  holderOf,
  isHeldBy,
  isSamePerson,
  LESSONS_SESSION,
  personOf,
  Refusal,
  type Takeover,
  type User,
} from '@app/protocol';
import { type AlsoLoad, derivedId, type Draft, newId, type SessionRow, type SessionState } from '@app/store';
import { loadVisible, requireRole } from '../../base/access.js';
import type { Runtime } from '../../runtime/runtime.js';
import { activate, markNeedsPerson } from '../../state/runs.js';
import { answerLastWord } from '../../state/staff-wait.js';
import { sessionView } from '../views/session-view.js';
import { takeOver } from './interrupt.js';

/** Keeps two operators who act at once from taking a session from each other unawares. */
function requireHolder(user: User, session: SessionRow, { from }: Takeover): void {
  const holder = holderOf(session);
  if (from === undefined || !holder || isSamePerson(holder, user) || (from && isSamePerson(holder, from))) return;
  throw new Refusal('conflict', `${holder.name} has taken this session over meanwhile.`, { field: 'from' });
}

/** An operator in the place of the agents. */
export class TakeoverService {
  constructor(private readonly runtime: Runtime) {}

  /** Those that a session can be released to. */
  agents(user: User): Page<AgentSummary> {
    requireRole(user, 'operator');
    return { items: this.runtime.graph.speakers().map(({ name }) => ({ name })), nextCursor: null };
  }

  async takeOver(user: User, id: string, request: Takeover = {}): Promise<Session> {
    const { state } = await this.runtime.commit(await this.load(user, id), (draft) => {
      requireHolder(user, draft.session, request);
      if (!isHeldBy(user, draft.session)) takeOver(draft, personOf(user));
    });
    return sessionView(this.runtime.store, state.session, 'staff');
  }

  async release(user: User, id: string, { agent, answer, from }: Release): Promise<Session> {
    const { store } = this.runtime;
    const by = personOf(user);
    const release = (draft: Draft): void => {
      const { session } = draft;
      requireHolder(user, session, { from });
      if (agent && agent !== session.agent) this.handTo(draft, agent, by);
      if (!session.operator) return;
      draft.emit('session.released', { by });
      session.operator = null;
      if (session.attention?.cause === 'operator_left') session.attention = null;
      if (answer) answerLastWord(draft);
    };
    const seen = await this.load(user, id);
    // A message whose answer the takeover cut off is in the history already, and so no longer in the state.
    const last = answer ? await store.sessions.latestMessageOf(seen.session) : undefined;
    const also = { messageId: last?.messageId };
    const { state } = await this.runtime.commit(last ? await this.load(user, id, also) : seen, release, also);
    return sessionView(store, state.session, 'staff');
  }

  async reply(user: User, sessionId: string, { text, clientId }: NewReply): Promise<MessageReceipt> {
    const messageId = clientId ? derivedId('msg', sessionId, 'operator', clientId) : newId('msg');
    const store = (draft: Draft): void => {
      if (draft.messages.some(({ id }) => id === messageId)) return;
      if (!draft.session.operator) throw new Refusal('conflict', 'Take the session over first.');
      const seq = draft.emit('message.operator', { messageId, text, by: personOf(user) });
      draft.messages.push({ id: messageId, sessionId, seq, role: 'operator', text, status: 'held', cleared: false });
    };
    await this.runtime.commit(await this.load(user, sessionId, { messageId }), store, { messageId });
    return { messageId };
  }

  /** A colleague's look leaves the mark for whoever has the session. */
  async markRead(user: User, id: string, { seq }: Seen): Promise<void> {
    await this.runtime.commit(await this.load(user, id), ({ session }) => {
      if (holderOf(session) && !isHeldBy(user, session)) return;
      if (session.wait?.unreadSeq && session.wait.unreadSeq <= seq) session.wait.unreadSeq = null;
    });
  }

  /**
   * Call it after a change to an account; it is safe to repeat. If they can no longer operate, their sessions need a
   * person again. Those stay taken over, since nobody has decided that the calls which were held may start.
   */
  async followAccount(account: Person & { roles: string[]; disabled: boolean }): Promise<void> {
    if (!account.disabled && account.roles.includes('operator')) return;
    const { sessions, journal } = this.runtime.store;
    const why = account.disabled ? 'their account was disabled' : 'they are no longer an operator';
    for (const { id } of await sessions.takenOverBy(account)) {
      const state = await journal.load(id);
      if (!state) continue;
      await this.runtime.commit(state, (draft) => {
        if (isHeldBy(account, draft.session))
          markNeedsPerson(draft, 'operator_left', `${account.name} had this session, and ${why}.`);
      });
    }
  }

  /** For a node that starts, in case another died between a change to an account and `followAccount`. */
  async followAccounts(): Promise<void> {
    const { sessions, accounts } = this.runtime.store;
    for (const account of await accounts.pick(await sessions.operatorIds())) await this.followAccount(account);
  }

  private handTo(draft: Draft, agent: string, by: Person): void {
    if (!this.runtime.graph.speakers().some(({ name }) => name === agent))
      throw new Refusal('invalid', 'agent: no agent of that name can hold a session.', { field: 'agent' });
    if (!draft.session.operator) throw new Refusal('conflict', 'Take the session over first.');
    draft.emit('handoff', { from: draft.session.agent, to: agent, by });
    activate(draft, agent);
  }

  private async load(user: User, id: string, also?: AlsoLoad): Promise<SessionState> {
    const state = await loadVisible(this.runtime.store, user, id, also);
    requireRole(user, 'operator');
    if (id <= LESSONS_SESSION) throw new Refusal('not_found', 'There is no such session.');
    return state;
  }
}
