import { createHash, randomBytes } from 'node:crypto';
import type { ServerResponse } from 'node:http';

export interface Reply {
  text?: string;
  /** A string for `args` is sent as it is. */
  calls?: { name: string; args: unknown; id?: string }[];
  /** Keeps the stream open, after its text, until this resolves. */
  heldUntil?: Promise<unknown>;
  /** The provider's own word for why the reply ended, in the place of a good one. With null the stream just stops. */
  ending?: string | null;
}

export interface ChatMessage {
  role: string;
  content: string | { text: string }[] | null;
  tool_call_id?: string;
  tool_calls?: { id: string; function: { name: string; arguments: string }; extra_content?: unknown }[];
  reasoning_content?: string;
  reasoning_details?: { text?: string; signature?: string }[];
}

export interface ModelRequest {
  model: string;
  /** Missing from a request to the Responses API, which has `input`, and to Gemini's, which has `contents`. */
  messages: ChatMessage[];
  input?: { type?: string; call_id?: string }[];
  tools?: { function?: { name: string; description: string } }[];
  [field: string]: unknown;
}

/** One provider's API: the rules that it documents, and the form of its replies. */
export interface Wire<Request = ModelRequest> {
  /** Why the provider would refuse the request. */
  faultIn(request: Request): string | undefined;
  eventsOf(reply: Reply, request: Request): object[];
}

export const USAGE = { input: 50, output: 5 };

export const contentOf = (message?: ChatMessage): string =>
  typeof message?.content === 'string' ? message.content : (message?.content ?? []).map(({ text }) => text).join('');

export const newId = (prefix: string): string => `${prefix}_${randomBytes(8).toString('hex')}`;
export const wordsOf = (text = ''): string[] => text.split(/(?<= )/).filter(Boolean);
export const written = (args: unknown): string => (typeof args === 'string' ? args : JSON.stringify(args));
export const signatureOf = (...parts: unknown[]): string =>
  createHash('sha256').update(JSON.stringify(parts)).digest('base64').slice(0, 24);

export type Outline = [kind: 'call' | 'result' | 'other', id: string][];

/** What breaks the rule that each call has an id of its own and is followed by its one result. */
export function unpairedIn(outline: Outline): string | undefined {
  const answered = new Map<string, boolean>();
  let waiting = 0;
  for (const [kind, id] of [...outline, ['other', ''] as const]) {
    if (kind === 'other' && waiting > 0) return 'A call is not followed by its result.';
    if (kind === 'call' && (!id || answered.has(id))) return `The call id "${id}" is empty or used twice.`;
    if (kind === 'result' && answered.get(id) !== false) return `The result of "${id}" has no open call.`;
    if (kind === 'other') continue;
    answered.set(id, kind === 'result');
    waiting += kind === 'call' ? 1 : -1;
  }
  return undefined;
}

export function unknownFieldIn(item: object, known: string[]): string | undefined {
  const unknown = Object.keys(item).find((field) => !known.includes(field));
  return unknown && `Extra inputs are not permitted: ${unknown}.`;
}

/** Sends server-sent events. The last one waits for `heldUntil`. */
export async function sendEvents(
  response: ServerResponse,
  events: object[],
  heldUntil?: Promise<unknown>,
): Promise<void> {
  const lines = events.map((event) => `data: ${JSON.stringify(event)}\n\n`);
  if (!response.headersSent) response.writeHead(200, { 'content-type': 'text/event-stream' });
  for (const line of lines.slice(0, -1)) response.write(line);
  await heldUntil;
  response.end(lines.at(-1));
}
