import type {
  AgentSummary,
  Approval,
  ApprovalQuery,
  AuditQuery,
  Call,
  CallQuery,
  Decision,
  Written,
} from '@app/protocol';
import type { Delivery, DeliveryQuery, EventQuery, Hold, NewHold, NewSession, Page } from '@app/protocol';
import type { Feedback, Release, Session, SessionEvent, SessionQuery } from '@app/protocol';
import type { Http } from './http.js';

/** A path in which each value is one segment, whatever it holds. */
export function path(parts: TemplateStringsArray, ...values: string[]): string {
  return String.raw(parts, ...values.map(encodeURIComponent));
}

export abstract class Routes {
  constructor(protected readonly http: Http) {}
}

export class SessionRoutes extends Routes {
  create(session: NewSession = {}): Promise<Session> {
    return this.http.send('POST', '/v1/sessions', session);
  }

  list(query?: Partial<SessionQuery>): Promise<Page<Session>> {
    return this.http.get('/v1/sessions', query);
  }

  get(id: string): Promise<Session> {
    return this.http.get(path`/v1/sessions/${id}`);
  }

  events(id: string, query?: Partial<EventQuery>): Promise<Page<SessionEvent>> {
    return this.http.get(path`/v1/sessions/${id}/events`, query);
  }

  /** A later rating of the same message replaces this one. */
  rate(id: string, feedback: Feedback): Promise<void> {
    return this.http.send('POST', path`/v1/sessions/${id}/feedback`, feedback);
  }

  /** Leaves cards open. */
  stop(id: string): Promise<Session> {
    return this.http.send('POST', path`/v1/sessions/${id}/stop`);
  }

  /** Also withdraws open cards. */
  cancel(id: string): Promise<Session> {
    return this.http.send('POST', path`/v1/sessions/${id}/cancel`);
  }

  takeOver(id: string): Promise<Session> {
    return this.http.send('POST', path`/v1/sessions/${id}/takeover`);
  }

  release(id: string, release: Release = {}): Promise<Session> {
    return this.http.send('POST', path`/v1/sessions/${id}/release`, release);
  }

  /** Those that a session can be released to. */
  agents(): Promise<Page<AgentSummary>> {
    return this.http.get('/v1/agents');
  }
}

export class ApprovalRoutes extends Routes {
  list(query?: Partial<ApprovalQuery>): Promise<Page<Approval>> {
    return this.http.get('/v1/approvals', query);
  }

  get(id: string): Promise<Approval> {
    return this.http.get(path`/v1/approvals/${id}`);
  }

  /** The arguments before the tool's schema transformed them. Send an edit of them with `asWritten`. */
  written(id: string): Promise<Written> {
    return this.http.get(path`/v1/approvals/${id}/written`);
  }

  decide(id: string, decision: Decision): Promise<Approval> {
    return this.http.send('POST', path`/v1/approvals/${id}/decisions`, decision);
  }

  withdraw(id: string): Promise<Approval> {
    return this.http.send('POST', path`/v1/approvals/${id}/withdraw`);
  }

  claim(id: string): Promise<Approval> {
    return this.http.send('POST', path`/v1/approvals/${id}/claim`);
  }

  unclaim(id: string): Promise<Approval> {
    return this.http.send('DELETE', path`/v1/approvals/${id}/claim`);
  }
}

export class HoldRoutes extends Routes {
  list(): Promise<Page<Hold>> {
    return this.http.get('/v1/holds');
  }

  put(tool: string, hold: NewHold = {}): Promise<Hold> {
    return this.http.send('PUT', path`/v1/holds/${tool}`, hold);
  }

  lift(tool: string): Promise<void> {
    return this.http.send('DELETE', path`/v1/holds/${tool}`);
  }
}

export class DeliveryRoutes extends Routes {
  list(query?: Partial<DeliveryQuery>): Promise<Page<Delivery>> {
    return this.http.get('/v1/deliveries', query);
  }

  resend(id: string): Promise<Delivery> {
    return this.http.send('POST', path`/v1/deliveries/${id}/resend`);
  }
}

export class AuditRoutes extends Routes {
  calls(query?: Partial<CallQuery>): Promise<Page<Call>> {
    return this.http.get('/v1/calls', query);
  }

  download(query: Partial<AuditQuery> = {}): Promise<Blob> {
    return this.http.download('/v1/audit', query);
  }
}
