import type { DeferredResult, MessageReceipt, NewSignal, ResultReceipt, User } from '@app/protocol';
import { LESSONS_SESSION, personOf, Refusal } from '@app/protocol';
import { derivedId, type Draft, newId } from '@app/store';
import { requireRole } from '../../base/access.js';
import type { Runtime } from '../../runtime/runtime.js';
import { objectionToResult, takeResult } from '../../state/deferrals.js';
import { callById } from '../../state/select.js';
import { storeSignal } from '../../state/sessions.js';

/** What the builder's back end tells a session. It reads nothing, and decides nothing. */
export class BackEndService {
  constructor(private readonly runtime: Runtime) {}

  async signal(user: User, sessionId: string, signal: NewSignal): Promise<MessageReceipt> {
    requireRole(user, 'service');
    const messageId = signal.clientId ? derivedId('msg', sessionId, 'signal', signal.clientId) : newId('msg');
    const state = await this.runtime.store.journal.load(sessionId, { messageId });
    if (!state || sessionId <= LESSONS_SESSION) throw new Refusal('not_found', 'There is no such session.');
    const store = (draft: Draft): void => {
      if (!draft.messages.some(({ id }) => id === messageId)) storeSignal(draft, messageId, signal, personOf(user));
    };
    await this.runtime.commit(state, store, { messageId });
    return { messageId };
  }

  async complete(user: User, callId: string, result: DeferredResult): Promise<ResultReceipt> {
    requireRole(user, 'service');
    const { store } = this.runtime;
    const stored = await store.calls.find(callId);
    const state = stored && (await store.journal.load(stored.sessionId));
    if (!stored || !state) throw new Refusal('not_found', 'There is no such call.');
    const objection = objectionToResult(stored, result);
    if (objection) throw objection;
    const { result: taken } = await this.runtime.commit(state, (draft) => {
      const call = callById(draft, callId);
      return call && takeResult(draft, call, result);
    });
    // It has ended meanwhile, and its row says how.
    return taken ? { callId, ...taken } : this.complete(user, callId, result);
  }
}
