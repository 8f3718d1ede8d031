import { AsyncResource } from 'node:async_hooks';
import { Injectable, type Type } from '@nestjs/common';
import type { z } from 'zod';
import type { Customer, Settings } from '@app/config';
import { ApprovalService, BackEndService, requireView, SessionService } from '@app/engine';
import { customerIssuerOf, OWN_ISSUER, userOfCustomer } from '@app/identity';
import type { Approval, ApprovalQuery, DeferredResult, EventQuery, EventType, MessageReceipt } from '@app/protocol';
import type { NewSession, NewSignal, Page, ResultReceipt, Session, SessionEvent, User } from '@app/protocol';
import { approvalQuerySchema, deferredResultSchema, eventQuerySchema, eventTypeSchema } from '@app/protocol';
import { newMessageSchema, newSessionSchema, newSignalSchema, parseInput, Refusal } from '@app/protocol';
import { signToken } from '../program-options.js';
import { NodeHandle } from './node-handle.js';

/** The app reads what an operator would, and is the back end. It decides nothing. */
const APP: User = { id: 'app', issuer: 'app', name: 'The app', roles: ['operator', 'service'], claims: {} };

/** `issuer` names an entry of `auth.customers`, and is needed only if there are several. */
type Owner = Customer & { issuer?: string };

function sourceOf({ customers }: Settings['auth'], named: string | undefined): { issuer: string; idPrefix: string } {
  if (customers.length === 0 && named === undefined) return { issuer: OWN_ISSUER, idPrefix: '' };
  const [entry, ...others] = customers.filter(({ issuer }) => named === undefined || issuer === named);
  if (entry && others.length === 0) return { issuer: customerIssuerOf(entry.issuer), idPrefix: entry.idPrefix };
  throw new Refusal('invalid', 'issuer: name one of those in auth.customers.', { field: 'issuer' });
}

/** Countersign for the app's own code, without HTTP. A refusal rejects with an error that has the API's `code`. */
@Injectable()
export class CountersignService {
  constructor(private readonly handle: NodeHandle) {}

  /** The customer owns the session, and finds it in the chat. */
  async startSession(customer: Owner, session: Omit<NewSession, 'for'> = {}): Promise<Session> {
    const { runtime } = await this.handle.node();
    const user = userOfCustomer(customer, sourceOf(runtime.settings.auth, customer.issuer));
    return (await this.get(SessionService)).create(APP, parseInput(newSessionSchema, session), user);
  }

  /** Sends a message as the session's customer, and resolves once it is stored. */
  async send(sessionId: string, message: z.input<typeof newMessageSchema>): Promise<MessageReceipt> {
    const { runtime } = await this.handle.node();
    const [{ user }] = requireView(APP, await runtime.store.sessions.find(sessionId));
    return (await this.get(SessionService)).send(user, sessionId, parseInput(newMessageSchema, message));
  }

  /** Tells the active agent of something, as data, and wakes it. */
  async signal(sessionId: string, signal: NewSignal): Promise<MessageReceipt> {
    return (await this.get(BackEndService)).signal(APP, sessionId, parseInput(newSignalSchema, signal));
  }

  /** Gives a deferred call its result, once. */
  async completeCall(callId: string, result: DeferredResult): Promise<ResultReceipt> {
    return (await this.get(BackEndService)).complete(APP, callId, parseInput(deferredResultSchema, result));
  }

  async getSession(id: string): Promise<Session> {
    return (await this.get(SessionService)).get(APP, id);
  }

  /** Oldest first, as staff see them. */
  async listEvents(sessionId: string, query: Partial<EventQuery> = {}): Promise<Page<SessionEvent>> {
    return (await this.get(SessionService)).events(APP, sessionId, parseQuery(eventQuerySchema, query));
  }

  async getApproval(id: string): Promise<Approval> {
    return (await this.get(ApprovalService)).get(APP, id);
  }

  /** Oldest first. */
  async listApprovals(query: Partial<ApprovalQuery> = {}): Promise<Page<Approval>> {
    return (await this.get(ApprovalService)).list(APP, parseQuery(approvalQuerySchema, query));
  }

  /**
   * Hears each event of a type on the one node that stored it, just after. A crash in between loses it, so use a webhook
   * for what must not be missed. Returns the function that stops listening.
   */
  on<Kind extends EventType>(type: Kind, listener: (event: SessionEvent<Kind>) => unknown): () => void {
    const { events, log } = this.handle;
    if (!eventTypeSchema.options.includes(type)) throw new TypeError(`There is no event named ${type}.`);
    // Bound here, or the listener would run as a part of the session's own work.
    const hear = AsyncResource.bind((event: SessionEvent): void => {
      if (event.type !== type) return;
      Promise.resolve(structuredClone(event) as SessionEvent<Kind>)
        .then(listener)
        .catch((error: unknown) => log.error({ err: error, type }, 'A listener failed.'));
    });
    events.on('event', hear);
    return () => void events.off('event', hear);
  }

  /** A token that this deployment accepts, such as for a member of the app's staff. `expiresIn` defaults to `12h`. */
  async signToken(
    user: { id: string; name?: string; roles?: string[] },
    { expiresIn }: { expiresIn?: string } = {},
  ): Promise<string> {
    return signToken((await this.handle.node()).tokens, user, expiresIn);
  }

  private async get<Service>(service: Type<Service>): Promise<Service> {
    return (await this.handle.node()).providers.get(service);
  }
}

/** A query's schema reads text, as a URL has it. */
function parseQuery<Schema extends z.ZodType>(schema: Schema, query: object): z.output<Schema> {
  const given = Object.entries(query).filter(([, value]) => value !== undefined);
  return parseInput(schema, Object.fromEntries(given.map(([name, value]) => [name, String(value)])));
}
