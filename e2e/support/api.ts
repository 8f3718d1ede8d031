import { io } from 'socket.io-client';

/** A caller of the HTTP API, with nothing of ours in between. */
export function apiAt(url: string, token?: string, extraHeaders: Record<string, string> = {}) {
  const request = async (method: string, route: string, body?: unknown) => {
    const headers = {
      ...(token && { authorization: `Bearer ${token}` }),
      'content-type': 'application/json',
      ...extraHeaders,
    };
    const response = await fetch(url + route, {
      method,
      headers,
      body: body === undefined ? undefined : JSON.stringify(body),
    });
    const text = await response.text();
    const isJson = /\bjson\b/.test(response.headers.get('content-type') ?? '');
    return { status: response.status, headers: response.headers, text, body: isJson ? JSON.parse(text) : undefined };
  };
  const succeed = async (method: string, route: string, body?: unknown) => {
    const reply = await request(method, route, body);
    if (reply.status >= 300) throw new Error(`${method} ${route} gave ${reply.status}: ${reply.text}`);
    return reply.body;
  };
  return {
    request,
    get: (route: string) => succeed('GET', route),
    post: (route: string, body?: unknown) => succeed('POST', route, body),
  };
}

export type Api = ReturnType<typeof apiAt>;

/** A connected socket that keeps all that it is sent. The caller closes it. */
export async function socketAt(url: string, token?: string, extraHeaders?: Record<string, string>) {
  const { origin, pathname: path } = new URL(`${url}/socket.io`);
  const socket = io(origin, {
    path,
    auth: { token },
    extraHeaders,
    transports: ['websocket'],
    reconnection: false,
    forceNew: true,
  });
  const received: Record<'event' | 'delta' | 'approval' | 'session' | 'look', ReturnType<typeof JSON.parse>[]> = {
    event: [],
    delta: [],
    approval: [],
    session: [],
    look: [],
  };
  for (const [name, list] of Object.entries(received)) socket.on(name, (payload) => list.push(payload));
  await new Promise<void>((resolve, reject) => socket.on('connect', resolve).on('connect_error', reject));
  return { socket, received, ask: (name: string, payload: unknown = {}) => socket.emitWithAck(name, payload) };
}
