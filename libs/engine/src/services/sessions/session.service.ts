import type { EventQuery, Feedback, MessageReceipt, NewMessage, NewSession, Page, Seen, Session } from '@app/protocol';
import { type SessionEvent, type SessionQuery, type User, personOf, Refusal } from '@app/protocol';
import { derivedId, type Draft, newId, type SessionRow, type SharedRateLimiter } from '@app/store';
import { type View, isOperator, loadVisible, owns, requireRole, requireView, viewOf } from '../../base/access.js';
import { visibilityOf } from '../../base/access.js';
import type { Runtime } from '../../runtime/runtime.js';
import { storeMessage } from '../../state/sessions.js';
import { CUSTOMER_EVENT_TYPES, eventView } from '../views/event-view.js';
import { sessionView } from '../views/session-view.js';
import type { AnswerDrafts } from './answer-drafts.js';
import { filesForMessage } from './file.service.js';
import { cancelAll, keepWhatWasRead, stopAnswer } from './interrupt.js';
import { startSession } from './start-session.js';

/** What a customer does with a session, and how anyone reads one. */
export class SessionService {
  private readonly messageLimiter: SharedRateLimiter;

  constructor(
    private readonly runtime: Runtime,
    private readonly drafts: AnswerDrafts,
  ) {
    this.messageLimiter = runtime.store.rateLimits.limiter('messages', runtime.settings.limits.messagesPerMinute, 60);
  }

  /** `owner` is the customer whom `for` names. */
  async create(user: User, request: NewSession, owner = user): Promise<Session> {
    if (owner !== user) requireRole(user, 'service');
    const session = await startSession(this.runtime, owner, request, owner === user ? 'owner' : 'service');
    return this.viewFor(user, session);
  }

  async get(user: User, id: string): Promise<Session> {
    return sessionView(this.runtime.store, ...requireView(user, await this.runtime.store.sessions.find(id)));
  }

  async list(user: User, query: SessionQuery, onlyOwn = false): Promise<Page<Session>> {
    if (query.order === 'wait' || query.inbox !== undefined) requireRole(user, 'operator');
    const { items, nextCursor } = await this.runtime.store.sessions.list(
      onlyOwn ? { viewer: user, scope: 'own' } : visibilityOf(user),
      query,
    );
    return { items: await Promise.all(items.map((session) => this.viewFor(user, session))), nextCursor };
  }

  /** How this user may read the session, and how far its events go. */
  async access(user: User, id: string): Promise<{ view: View; seq: number }> {
    const [{ seq }, view] = requireView(user, await this.runtime.store.sessions.find(id));
    return { view, seq };
  }

  async events(user: User, id: string, { after, limit }: EventQuery): Promise<Page<SessionEvent>> {
    const { view } = await this.access(user, id);
    const types = view === 'customer' ? CUSTOMER_EVENT_TYPES : undefined;
    // An empty page means the end, so one that the view has emptied is skipped.
    for (let seq = after; ;) {
      const { items: stored, hasMore } = await this.runtime.store.events.page(id, seq, limit, types);
      const items = stored.flatMap((event) => eventView(event, view) ?? []);
      seq = stored.at(-1)?.seq ?? seq;
      if (!hasMore || items.length > 0) return { items, nextCursor: hasMore ? String(seq) : null };
    }
  }

  async send(user: User, sessionId: string, { text, clientId, fileIds }: NewMessage): Promise<MessageReceipt> {
    const messageId = clientId ? derivedId('msg', sessionId, 'user', clientId) : newId('msg');
    const state = await loadVisible(this.runtime.store, user, sessionId, { messageId });
    if (!owns(user, state.session)) throw new Refusal('forbidden', 'Only its customer writes in a session.');
    if (state.messages.some(({ id }) => id === messageId)) return { messageId };
    await this.admit(user, 'messages');
    const files = fileIds?.length ? await filesForMessage(this.runtime, sessionId, fileIds) : undefined;
    const store = (draft: Draft): void => {
      if (draft.messages.some(({ id }) => id === messageId)) return;
      storeMessage(draft, messageId, { text, clientId, files });
      draft.session.user = user;
    };
    await this.runtime.commit(state, store, { messageId });
    return { messageId };
  }

  async rate(user: User, id: string, feedback: Feedback): Promise<void> {
    const { store } = this.runtime;
    const state = await loadVisible(store, user, id);
    if (!owns(user, state.session)) throw new Refusal('forbidden', 'Only its customer rates a session.');
    if (!(await store.events.hasAnswer(id, feedback.messageId))) {
      throw new Refusal('invalid', 'messageId: this session has no such answer.', { field: 'messageId' });
    }
    await this.admit(user, 'ratings');
    await this.runtime.commit(state, (draft) => draft.emit('message.rated', feedback));
  }

  async see(user: User, id: string, { seq }: Seen): Promise<void> {
    const state = await loadVisible(this.runtime.store, user, id);
    if (!owns(user, state.session)) throw new Refusal('forbidden', 'Only its customer marks a session as seen.');
    await this.runtime.commit(state, ({ session }) => {
      if (!session.unreadSeq) return;
      session.seenSeq = Math.max(session.seenSeq ?? 0, Math.min(seq, session.seq));
      if (session.unreadSeq <= seq) session.unreadSeq = null;
    });
  }

  stop(user: User, id: string): Promise<Session> {
    return this.interrupt(user, id, (draft) => stopAnswer(draft, personOf(user)));
  }

  cancel(user: User, id: string): Promise<Session> {
    return this.interrupt(user, id, (draft) => cancelAll(draft, personOf(user)));
  }

  private async admit(user: User, what: 'messages' | 'ratings'): Promise<void> {
    const retryAfterSeconds = await this.messageLimiter.take(user.issuer, user.id, what);
    if (retryAfterSeconds === 0) return;
    throw new Refusal('rate_limited', `Too many ${what}. Try again in ${retryAfterSeconds} s.`, { retryAfterSeconds });
  }

  private async interrupt(user: User, id: string, change: (draft: Draft) => void): Promise<Session> {
    const state = await loadVisible(this.runtime.store, user, id);
    if (!owns(user, state.session) && !isOperator(user))
      throw new Refusal('forbidden', 'This takes the operator role.');
    const commit = await this.runtime.commit(state, (draft) => {
      keepWhatWasRead(draft, this.drafts.of(id));
      change(draft);
    });
    return this.viewFor(user, commit.state.session);
  }

  private viewFor(user: User, session: SessionRow): Promise<Session> {
    return sessionView(this.runtime.store, session, viewOf(user, session));
  }
}
