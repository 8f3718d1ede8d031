import type { AgentSummary, MessageReceipt, NewReply, Page, Release, Session, User } from '@app/protocol';
import { isSamePerson, personOf, Refusal } from '@app/protocol';
import { type AlsoLoad, derivedId, type Draft, newId } from '@app/store';
import { loadVisible, requireRole } from '../../base/access.js';
import type { Runtime } from '../../runtime/runtime.js';
import { activate } from '../../state/runs.js';
import { sessionView } from '../views/session-view.js';
import { takeOver } from './interrupt.js';

/** An operator in the place of the agents. */
export class TakeoverService {
  constructor(private readonly runtime: Runtime) {}

  /** Those that a session can be released to. */
  agents(user: User): Page<AgentSummary> {
    requireRole(user, 'operator');
    return { items: this.runtime.graph.speakers().map(({ name }) => ({ name })), nextCursor: null };
  }

  takeOver(user: User, id: string): Promise<Session> {
    return this.change(user, id, (draft) => {
      const { operator } = draft.session;
      if (!operator || !isSamePerson(operator, user)) takeOver(draft, personOf(user));
    });
  }

  release(user: User, id: string, { agent }: Release): Promise<Session> {
    const by = personOf(user);
    return this.change(user, id, (draft) => {
      const { session } = draft;
      if (agent && agent !== session.agent) {
        if (!this.runtime.graph.speakers().some(({ name }) => name === agent)) {
          throw new Refusal('invalid', 'agent: no agent of that name can hold a session.', { field: 'agent' });
        }
        if (!session.operator) throw new Refusal('conflict', 'Take the session over first.');
        draft.emit('handoff', { from: session.agent, to: agent, by });
        activate(draft, agent);
      }
      if (session.operator) draft.emit('session.released', { by });
      session.operator = null;
    });
  }

  async reply(user: User, sessionId: string, { text, clientId }: NewReply): Promise<MessageReceipt> {
    const messageId = clientId ? derivedId('msg', sessionId, 'operator', clientId) : newId('msg');
    const store = (draft: Draft): void => {
      if (draft.messages.some(({ id }) => id === messageId)) return;
      if (!draft.session.operator) throw new Refusal('conflict', 'Take the session over first.');
      const seq = draft.emit('message.operator', { messageId, text, by: personOf(user) });
      draft.messages.push({ id: messageId, sessionId, seq, role: 'operator', text, status: 'held', cleared: false });
    };
    await this.change(user, sessionId, store, { messageId });
    return { messageId };
  }

  private async change(user: User, id: string, change: (draft: Draft) => void, also?: AlsoLoad): Promise<Session> {
    const state = await loadVisible(this.runtime.store, user, id, also);
    requireRole(user, 'operator');
    return sessionView((await this.runtime.commit(state, change, also)).state.session, 'staff');
  }
}
