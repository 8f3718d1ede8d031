import type { CookieOwner, Look, MessageReceipt, NewMessage, Site, SiteQuery, User } from '@app/protocol';
import { Http } from './http/http.js';
import { ApprovalRoutes, AuditRoutes, AuthRoutes, CallRoutes, DeliveryRoutes, EvalRoutes } from './http/routes.js';
import { FileRoutes, HoldRoutes, KeyRoutes, LessonRoutes, MemoryRoutes, MonitoringRoutes } from './http/routes.js';
import { SessionRoutes, UserRoutes } from './http/routes.js';
import { Lanes } from './lanes.js';
import { type CardListener, CardWatch } from './live/card-watch.js';
import { Connection, type ConnectionStatus } from './live/connection.js';
import { type OwnSessionsListener, OwnSessionsWatch } from './live/own-sessions.js';
import { lookAt, watchLooks } from './live/presence.js';
import { SessionFeed, type SessionListener } from './live/session-feed.js';
import { type SessionsListener, watchSessions } from './live/session-watch.js';
import type { TokenSource } from './token.js';
import { untilAnswered } from './until-answered.js';

export interface ClientOptions {
  /** Where the server is, such as `https://desk.example.com`. */
  url: string;
  /** Without one, the server's own pages are signed in by their cookie. */
  token?: TokenSource;
  /** Whose cookie that is: a sign-in to the console, or the customer's to your app. Default: the first that there is. */
  cookie?: CookieOwner;
  /** With the customer's cookie: the `id` from `me()`. A request is then refused once the cookie is someone else's. */
  customerId?: string;
  /** For when the person signs out. It closes the client, and every request then fails as `closed`, even one under way. */
  signal?: AbortSignal;
}

/** Not `randomUUID`, which browsers withhold from pages served over plain HTTP. */
export function newClientId(): string {
  return Array.from(crypto.getRandomValues(new Uint32Array(4)), (part) => part.toString(36)).join('-');
}

/** One person's view of one server. It opens its socket when something is first followed; `close` ends it. */
export class Client {
  readonly sessions: SessionRoutes;
  readonly files: FileRoutes;
  readonly calls: CallRoutes;
  readonly approvals: ApprovalRoutes;
  readonly holds: HoldRoutes;
  readonly deliveries: DeliveryRoutes;
  readonly audit: AuditRoutes;
  readonly memories: MemoryRoutes;
  readonly monitoring: MonitoringRoutes;
  readonly evals: EvalRoutes;
  readonly lessons: LessonRoutes;
  readonly auth: AuthRoutes;
  readonly users: UserRoutes;
  readonly keys: KeyRoutes;
  private readonly http: Http;
  private readonly lanes = new Lanes();
  private readonly connection: Connection;
  private readonly feed: SessionFeed;

  constructor({ url, token, cookie, customerId, signal }: ClientOptions) {
    const owner = cookie === 'customer' && customerId ? `customer ${encodeURIComponent(customerId)}` : cookie;
    const base = url.replace(/\/$/, '');
    this.http = new Http(base, token, owner, signal);
    this.sessions = new SessionRoutes(this.http);
    this.files = new FileRoutes(this.http);
    this.calls = new CallRoutes(this.http);
    this.approvals = new ApprovalRoutes(this.http);
    this.holds = new HoldRoutes(this.http);
    this.deliveries = new DeliveryRoutes(this.http);
    this.audit = new AuditRoutes(this.http);
    this.memories = new MemoryRoutes(this.http);
    this.monitoring = new MonitoringRoutes(this.http);
    this.evals = new EvalRoutes(this.http);
    this.lessons = new LessonRoutes(this.http);
    this.auth = new AuthRoutes(this.http);
    this.users = new UserRoutes(this.http);
    this.keys = new KeyRoutes(this.http);
    // An app may renew its cookie at any time, so a refusal of it is not final.
    this.connection = new Connection(base, token ?? (cookie === 'customer' ? () => '' : ''), owner);
    this.feed = new SessionFeed(this.connection);
    if (signal?.aborted) this.close();
    else signal?.addEventListener('abort', () => this.close(), { once: true });
  }

  get status(): ConnectionStatus {
    return this.connection.status;
  }

  site(query?: SiteQuery): Promise<Site> {
    return this.http.call('GET /v1/site', query);
  }

  me(): Promise<User> {
    return this.http.call('GET /v1/me');
  }

  /**
   * Resolves once the message is stored, however long the server is away. Rejects if the server refuses it. What a
   * person types goes through an `Outbox`, which outlasts the page.
   */
  send(sessionId: string, { text, fileIds, clientId = newClientId() }: NewMessage): Promise<MessageReceipt> {
    return this.inOrder(sessionId, () => this.sessions.post(sessionId, { text, fileIds, clientId }));
  }

  /** As `send`, for an operator during a takeover. */
  reply(sessionId: string, { text, clientId = newClientId() }: NewMessage): Promise<MessageReceipt> {
    return this.inOrder(sessionId, () =>
      this.http.call('POST /v1/sessions/:id/replies', sessionId, { text, clientId }),
    );
  }

  /** Returns the function that stops following. */
  follow(sessionId: string, listener: SessionListener): () => void {
    return this.feed.follow(sessionId, listener);
  }

  watchCards(listener: CardListener): CardWatch {
    return new CardWatch(this.connection, this.approvals, listener);
  }

  /** Every session as it changes, for operators. Returns the function that stops listening. */
  watchSessions(listener: SessionsListener): () => void {
    return watchSessions(this.connection, listener);
  }

  /** The caller's own conversations, kept current. */
  watchOwnSessions(listener: OwnSessionsListener): OwnSessionsWatch {
    return new OwnSessionsWatch(this.connection, this.sessions, listener);
  }

  /** Tells other staff that this card is open here, until the returned function is called. */
  lookAt(approvalId: string, onError: (error: Error) => void): () => void {
    return lookAt(this.connection, approvalId, onError);
  }

  /** Who has which card open. It hears of them only while cards are watched. Returns the function that stops it. */
  watchLooks(onChange: (looks: Look[]) => void): () => void {
    return watchLooks(this.connection, onChange);
  }

  /** Returns the function that stops listening. */
  onStatus(listener: (status: ConnectionStatus) => void): () => void {
    return this.connection.onStatus(listener);
  }

  close(): void {
    this.connection.close();
  }

  private inOrder(sessionId: string, post: () => Promise<MessageReceipt>): Promise<MessageReceipt> {
    return this.lanes.run(sessionId, () => untilAnswered(post, { isClosed: () => this.status === 'closed' }));
  }
}
