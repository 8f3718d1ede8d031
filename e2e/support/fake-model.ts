import type { ServerResponse } from 'node:http';
import { type Loopback, serveOnLoopback } from './loopback.js';
import { chatChunks, faultIn, type ModelRequest, type Reply, responsesEvents, sendEvents } from './model-wire.js';

export type { ModelRequest, Reply };

/** A reply, or a function that makes one or writes the HTTP response itself. */
export type Move = Reply | ((request: ModelRequest, response: ServerResponse) => Reply | void | Promise<Reply | void>);

export const says = (text: string): Reply => ({ text });
export const calls = (name: string, args: unknown = {}, id?: string): Reply => ({ calls: [{ name, args, id }] });
export const handsTo = (agent: string, args?: unknown): Reply => calls(`transfer_to_${agent}`, args);
export const all = (...replies: Reply[]): Reply => ({
  text: replies.find(({ text }) => text)?.text,
  calls: replies.flatMap((one) => one.calls ?? []),
});
export const hangs: Move = () => new Promise(() => {});
export const refuses =
  (status: number, headers: Record<string, string> = {}): Move =>
  (_request, response) =>
    void response
      .writeHead(status, { 'content-type': 'application/json', ...headers })
      .end('{"error":{"message":"Refused."}}');

/** An OpenAI-compatible provider on loopback, speaking Chat Completions and the Responses API from a script. */
export class FakeModel {
  readonly requests: ModelRequest[] = [];
  /** Requests that a strict provider would refuse, and requests that the script did not expect. */
  readonly faults: string[] = [];
  /** Answers once the script is used up. */
  otherwise: Move | undefined;
  private readonly moves: Move[] = [];
  private server!: Loopback;

  static async start({ keepsRequests = true } = {}): Promise<FakeModel> {
    const model = new FakeModel();
    model.server = await serveOnLoopback(async (body, response, { url }) => {
      const request: ModelRequest = JSON.parse(body);
      if (keepsRequests) model.requests.push(request);
      const move = model.moves.shift() ?? model.otherwise;
      const fault = faultIn(request) ?? (move ? undefined : `Request ${model.requests.length} was not expected.`);
      if (fault) model.faults.push(fault);
      const chosen = fault ? refuses(400) : move;
      const reply = typeof chosen === 'function' ? await chosen(request, response) : chosen;
      if (reply)
        await sendEvents(
          response,
          url?.endsWith('/responses') ? responsesEvents(reply) : chatChunks(reply),
          reply.heldUntil,
        );
    });
    return model;
  }

  get baseUrl(): string {
    return `${this.server.url}/v1`;
  }

  /** The conversation in the latest request, as JSON text. */
  get lastSeen(): string {
    const last = this.requests.at(-1);
    return JSON.stringify(last?.messages ?? last?.input);
  }

  will(...moves: Move[]): this {
    this.moves.push(...moves);
    return this;
  }

  close(): Promise<void> {
    return this.server.close();
  }
}
