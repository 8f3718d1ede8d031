import type { IncomingMessage, ServerResponse } from 'node:http';
import { type Loopback, serveOnLoopback } from './loopback.js';
import { type ModelRequest, type Reply, sendEvents, type Wire } from './model-wire.js';
import { anthropic } from './wires/anthropic.js';
import { chat, unpairedInChat } from './wires/chat.js';
import { gemini } from './wires/gemini.js';
import { responses, unpairedInResponses } from './wires/responses.js';

export type { ModelRequest, Reply };

/** A reply, or a function that makes one or writes the HTTP response itself. */
export type Move = Reply | Responder;
type Responder = (request: ModelRequest, response: ServerResponse) => Reply | void | Promise<Reply | void>;

export const says = (text: string): Reply => ({ text });
export const calls = (name: string, args: unknown = {}, id?: string): Reply => ({ calls: [{ name, args, id }] });
export const handsTo = (agent: string, args?: unknown): Reply => calls(`transfer_to_${agent}`, args);
export const all = (...replies: Reply[]): Reply => ({
  text: replies.find(({ text }) => text)?.text,
  calls: replies.flatMap((one) => one.calls ?? []),
});
export const hangs: Move = () => new Promise(() => {});
export const refuses =
  (status: number, headers: Record<string, string> = {}, error: object = { message: 'Refused.' }): Responder =>
  (_request, response) =>
    void response.writeHead(status, { 'content-type': 'application/json', ...headers }).end(JSON.stringify({ error }));
export const streams =
  (...events: object[]): Move =>
  (_request, response) =>
    sendEvents(response, events);

function wireAt(url = '', isStrict: boolean): Wire<unknown> {
  if (url.includes('/messages')) return anthropic;
  if (url.includes(':streamGenerateContent')) return gemini;
  if (url.includes('/responses')) return isStrict ? responses : { ...responses, faultIn: unpairedInResponses };
  return isStrict ? chat : { ...chat, faultIn: unpairedInChat };
}

/**
 * A provider on loopback that answers from a script. It speaks Chat Completions, Responses, and Anthropic's and Gemini's
 * own APIs, and refuses what each of them would.
 */
export class FakeModel {
  readonly requests: ModelRequest[] = [];
  /** Requests that a strict provider would refuse, and requests that the script did not expect. */
  readonly faults: string[] = [];
  /** Answers once the script is used up. */
  otherwise: Move | undefined;
  lastHttp: Pick<IncomingMessage, 'url' | 'headers'> | undefined;
  private readonly moves: Move[] = [];
  private server!: Loopback;

  /** Without `isStrict`, which is for other frameworks, calls need only be paired with their results. */
  static async start({ keepsRequests = true, isStrict = true } = {}): Promise<FakeModel> {
    const model = new FakeModel();
    model.server = await serveOnLoopback(async (body, response, { url, headers }) => {
      const request: ModelRequest = JSON.parse(body);
      const wire = wireAt(url, isStrict);
      if (keepsRequests) model.requests.push(request);
      model.lastHttp = { url, headers };
      const move = model.moves.shift() ?? model.otherwise;
      const fault = wire.faultIn(request) ?? (move ? undefined : `Request ${model.requests.length} was not expected.`);
      if (fault) model.faults.push(fault);
      const chosen = fault ? refuses(400, {}, { message: fault }) : move;
      const reply = typeof chosen === 'function' ? await chosen(request, response) : chosen;
      if (reply) await sendEvents(response, wire.eventsOf(reply, request), reply.heldUntil);
    });
    return model;
  }

  get baseUrl(): string {
    return `${this.server.url}/v1`;
  }

  /** The conversation in the latest request, as JSON text. */
  get lastSeen(): string {
    const last = this.requests.at(-1);
    return JSON.stringify(last?.messages ?? last?.input ?? last?.contents);
  }

  will(...moves: Move[]): this {
    this.moves.push(...moves);
    return this;
  }

  close(): Promise<void> {
    return this.server.close();
  }
}
