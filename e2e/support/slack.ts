import { createHmac } from 'node:crypto';
import { createSlackAdapter } from '@chat-adapter/slack';
import { ConsoleLogger } from 'chat';
import { expect, onTestFinished } from 'vitest';
import { serveOnLoopback } from './loopback.js';

export const [BOT_TOKEN, SIGNING_SECRET] = ['xoxb-test', 'a signing secret'];

interface Button {
  type: string;
  text: { text: string };
  action_id: string;
  value: string;
}
interface Block {
  type: string;
  text?: { type: string; text: string };
  elements?: Button[];
}
export interface Post {
  channel: string;
  ts: string;
  text: string;
  blocks: Block[];
}

/** Slack's documented limits. */
function faultOf({ text, blocks }: Post): string | undefined {
  if (Buffer.byteLength(text) > 4000) return 'msg_too_long';
  const isWrong = ({ type, text: inner, elements = [] }: Block) =>
    (inner && (!inner.text || inner.text.length > (type === 'header' ? 150 : 3000))) ||
    new Set(elements.map(({ action_id }) => action_id)).size < elements.length ||
    elements.some((button) => button.text.text.length > 75 || button.value.length > 2000);
  return blocks.length > 50 || blocks.some(isWrong) ? 'invalid_blocks' : undefined;
}

export const buttonsOf = (post?: Post) => post?.blocks.flatMap(({ elements = [] }) => elements) ?? [];

/** Slack's Web API on loopback, for one test. The user `ana` has the email `ana@desk.example`. */
export async function serveSlack(options: Parameters<typeof createSlackAdapter>[0] = {}) {
  const faults: string[] = [];
  const slack = {
    /** As each now stands. */
    posts: [] as Post[],
    /** What single people were told. */
    notes: [] as { user: string; text: string }[],
    views: [] as { callback_id: string; private_metadata?: string; title: { text: string } }[],
    /** Runs before each request. A number is the status to answer with. */
    before: (_method: string, _fields: Record<string, string>): unknown => undefined,
    url: '',
    adapter: () =>
      createSlackAdapter({
        botToken: BOT_TOKEN,
        signingSecret: SIGNING_SECRET,
        apiUrl: `${slack.url}/`,
        logger: new ConsoleLogger('silent'),
        ...options,
      }),
  };
  const answer = (method: string, fields: Record<string, string>): object => {
    const { channel = '', ts = `1700000000.${slack.posts.length}`, text = '', user = '' } = fields;
    const post = { channel, ts, text, blocks: JSON.parse(fields.blocks ?? '[]') };
    const index = slack.posts.findIndex((one) => one.ts === ts && one.channel === channel);
    const fault = faultOf(post) ?? (method === 'chat.update' && index < 0 ? 'message_not_found' : undefined);
    if (fault) faults.push(fault);
    if (fault || channel === 'CGONE') return { ok: false, error: fault ?? 'channel_not_found' };
    if (method === 'chat.postMessage') slack.posts.push(post);
    else if (method === 'chat.update') slack.posts[index] = post;
    else if (method === 'chat.postEphemeral') slack.notes.push({ user, text });
    else if (method === 'views.open') slack.views.push(JSON.parse(fields.view ?? ''));
    else if (method === 'users.info')
      return { user: { id: user, profile: user === 'shy' ? {} : { email: `${user}@desk.example` } } };
    else if (method !== 'auth.test') faults.push(`${method} takes a scope that the manifest lacks`);
    return { ts, channel, user_id: 'UBOT' };
  };
  const server = await serveOnLoopback(async (body, response, { url = '', headers }) => {
    const [method, fields] = [url.slice(1), Object.fromEntries(new URLSearchParams(body))];
    const status = await slack.before(method, fields);
    if (typeof status === 'number') return response.writeHead(status, { 'retry-after': '1' }).end();
    const isKnown = fields.token === BOT_TOKEN || headers.authorization === `Bearer ${BOT_TOKEN}`;
    const reply = isKnown ? { ok: true, ...answer(method, fields) } : { ok: false, error: 'invalid_auth' };
    return response.writeHead(200, { 'content-type': 'application/json' }).end(JSON.stringify(reply));
  });
  slack.url = server.url;
  onTestFinished(async () => {
    await server.close();
    expect(faults).toEqual([]);
  });
  return slack;
}

/** A request as Slack signs it. */
export function signed(payload: object, secret = SIGNING_SECRET): RequestInit {
  const body = `payload=${encodeURIComponent(JSON.stringify({ team: { id: 'T1' }, ...payload }))}`;
  const at = String(Math.floor(Date.now() / 1000));
  const signature = `v0=${createHmac('sha256', secret).update(`v0:${at}:${body}`).digest('hex')}`;
  const type = 'application/x-www-form-urlencoded';
  return {
    method: 'POST',
    body,
    headers: { 'content-type': type, 'x-slack-request-timestamp': at, 'x-slack-signature': signature },
  };
}

export function clickOn(post: Post | undefined, label: string, user: string, team = 'T1'): object {
  return {
    type: 'block_actions',
    user: { id: user, team_id: team },
    trigger_id: 'trigger',
    container: { type: 'message', message_ts: post?.ts, channel_id: post?.channel },
    actions: [buttonsOf(post).find(({ text }) => text.text.startsWith(label))],
  };
}
