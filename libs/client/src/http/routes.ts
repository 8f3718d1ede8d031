import type { ActionQuery, ArgumentsOf, AuditQuery, FileInfo, LessonVersions, ReplyOf, Route } from '@app/protocol';
import type { Http } from './http.js';
import type { OnProgress } from './upload.js';

/* The client's names for the routes of the protocol's table, which gives each its types. */

abstract class Routes {
  constructor(protected readonly http: Http) {}

  protected route<Name extends Route>(name: Name): (...given: ArgumentsOf<Name>) => Promise<ReplyOf<Name>> {
    return (...given) => this.http.call(name, ...given);
  }
}

export class SessionRoutes extends Routes {
  readonly create = this.route('POST /v1/sessions');
  readonly list = this.route('GET /v1/sessions');
  readonly get = this.route('GET /v1/sessions/:id');
  /** One attempt. `client.send` and the outbox repeat it until the server has the message. */
  readonly post = this.route('POST /v1/sessions/:id/messages');
  readonly events = this.route('GET /v1/sessions/:id/events');
  /** Says how far the customer has had it on screen, which clears `unread`. */
  readonly see = this.route('POST /v1/sessions/:id/seen');
  /** A later rating of the same message replaces this one. */
  readonly rate = this.route('POST /v1/sessions/:id/feedback');
  /** Tells the active agent of something, and wakes it. Takes the role `service`. */
  readonly signal = this.route('POST /v1/sessions/:id/signals');
  /** Leaves cards open. */
  readonly stop = this.route('POST /v1/sessions/:id/stop');
  /** Also withdraws open cards. */
  readonly cancel = this.route('POST /v1/sessions/:id/cancel');
  /** As `see`, for an operator. It clears `wait.unread`. */
  readonly markRead = this.route('POST /v1/sessions/:id/read');
  readonly takeOver = this.route('POST /v1/sessions/:id/takeover');
  readonly release = this.route('POST /v1/sessions/:id/release');
  /** Those that a session can be released to. */
  readonly agents = this.route('GET /v1/agents');

  /** The same routes, but a request with no reply by then fails as `network`. */
  within(timeoutMs: number): SessionRoutes {
    return new SessionRoutes(this.http.within(timeoutMs));
  }
}

export class CallRoutes extends Routes {
  /** Gives a deferred call its result, once. Takes the role `service`. */
  readonly complete = this.route('POST /v1/calls/:callId/result');
}

export class FileRoutes extends Routes {
  /** Name the file's `id` in a message's `fileIds` within a day, or it is deleted. Only a browser reports progress. */
  upload(sessionId: string, bytes: Blob, options: { name?: string; onProgress?: OnProgress } = {}): Promise<FileInfo> {
    const path = `/v1/sessions/${encodeURIComponent(sessionId)}/files`;
    return this.http.upload(path, { name: options.name }, bytes, options.onProgress);
  }

  download(id: string): Promise<Blob> {
    return this.http.download(`/v1/files/${encodeURIComponent(id)}`);
  }
}

export class ApprovalRoutes extends Routes {
  readonly list = this.route('GET /v1/approvals');
  readonly get = this.route('GET /v1/approvals/:id');
  /** The arguments before the tool's schema transformed them. Send an edit of them with `asWritten`. */
  readonly written = this.route('GET /v1/approvals/:id/written');
  readonly decide = this.route('POST /v1/approvals/:id/decisions');
  readonly withdraw = this.route('POST /v1/approvals/:id/withdraw');
  readonly claim = this.route('POST /v1/approvals/:id/claim');
  readonly unclaim = this.route('DELETE /v1/approvals/:id/claim');
}

export class HoldRoutes extends Routes {
  readonly list = this.route('GET /v1/holds');
  readonly put = this.route('PUT /v1/holds/:tool');
  readonly lift = this.route('DELETE /v1/holds/:tool');
}

export class DeliveryRoutes extends Routes {
  readonly list = this.route('GET /v1/deliveries');
  readonly failing = this.route('GET /v1/deliveries/failing');
  readonly resend = this.route('POST /v1/deliveries/:id/resend');
}

export class AuditRoutes extends Routes {
  readonly calls = this.route('GET /v1/calls');
  /** Of holds, accounts, keys and lessons. Newest first. */
  readonly changes = this.route('GET /v1/audit/changes');

  download(query: Partial<AuditQuery> = {}): Promise<Blob> {
    return this.http.download('/v1/audit', query);
  }

  /** One row for each action, where `download` has one for each event. */
  downloadActions(query: Partial<ActionQuery> = {}): Promise<Blob> {
    return this.http.download('/v1/audit/actions', query);
  }
}

export class MemoryRoutes extends Routes {
  /** Newest first. */
  readonly list = this.route('GET /v1/memories');
  readonly remove = this.route('DELETE /v1/memories/:id');
}

export class MonitoringRoutes extends Routes {
  /** Oldest first. */
  readonly runs = this.route('GET /v1/sessions/:id/runs');
  readonly trace = this.route('GET /v1/runs/:id/trace');
  readonly graph = this.route('GET /v1/graph');
  readonly statistics = this.route('GET /v1/statistics');
}

export class EvalRoutes extends Routes {
  readonly scene = this.route('GET /v1/sessions/:id/scene');
  readonly fork = this.route('POST /v1/sessions/:id/forks');
  /** Newest first. */
  readonly sources = this.route('GET /v1/case-sources');
  readonly caseFrom = this.route('GET /v1/case-sources/:id/case');
  readonly cases = this.route('GET /v1/cases');
  readonly start = this.route('POST /v1/studies');
  /** Newest first. */
  readonly studies = this.route('GET /v1/studies');
  readonly study = this.route('GET /v1/studies/:id');
}

export class LessonRoutes extends Routes {
  readonly list = this.route('GET /v1/lessons');
  /** `version` is the active one. */
  rollBack(agent: string, version: number, reason?: string): Promise<LessonVersions> {
    return this.http.call('POST /v1/lessons/:agent/rollback', agent, { version, reason });
  }
}

/** All but `guest` work through a cookie, and so only from the server's own pages. */
export class AuthRoutes extends Routes {
  readonly signIn = this.route('POST /v1/auth/sign-in');
  readonly signOut = this.route('POST /v1/auth/sign-out');
  /** Rejects if the link no longer works. */
  readonly invitation = this.route('POST /v1/auth/invitation');
  /** Uses an invitation, or the first admin's link, and signs in. */
  readonly accept = this.route('POST /v1/auth/accept');
  /** Asks for a mail with a link that sets a new password. */
  readonly reset = this.route('POST /v1/auth/reset');
  readonly startOidc = this.route('POST /v1/auth/oidc/start');
  readonly finishOidc = this.route('POST /v1/auth/oidc/finish');
  readonly guest = this.route('POST /v1/auth/guest');
}

export class UserRoutes extends Routes {
  readonly list = this.route('GET /v1/users');
  /** The caller's own account. */
  readonly own = this.route('GET /v1/me/account');
  readonly prefer = this.route('PATCH /v1/me/account');
  readonly roles = this.route('GET /v1/roles');
  readonly invite = this.route('POST /v1/users');
  /** A new link, for someone who has lost theirs or their password. */
  readonly inviteAgain = this.route('POST /v1/users/:userId/invitations');
  readonly change = this.route('PATCH /v1/users/:userId');
  /** Erases the sessions of any user, with or without an account. */
  readonly eraseData = this.route('DELETE /v1/users/:userId/data');
}

export class KeyRoutes extends Routes {
  readonly list = this.route('GET /v1/keys');
  readonly create = this.route('POST /v1/keys');
  readonly revoke = this.route('DELETE /v1/keys/:id');
}
