import type { Settings } from '@app/config';
import { type Log, within } from '@app/engine';
import type { ChannelName } from '@app/protocol';
import { newId } from '@app/store';
import { tellCallback } from './callback/callback-channel.js';
import { Platform } from './chat/platform.js';
import { notePost } from './chat/posts.js';
import { mail } from './email/mailer.js';
import { problemOf } from './retries.js';
import { postWebhook, withoutQuery } from './webhooks/post.js';

const TIMEOUT_MS = 20_000;
const TEXT = 'This is a test from `countersign doctor`. It needs no answer.';

export interface ChannelTrial {
  channel: ChannelName;
  url: string;
  problem?: string;
}

/** Sends one test through each channel, at once and with no retry. The mail goes to `to`, or else to its own sender. */
export function tryChannels({ webhooks, notify }: Settings, log: Log, to?: string): Promise<ChannelTrial[]> {
  const id = newId('dlv');
  const attempt = (channel: ChannelName, url: string, send: () => Promise<void>): Promise<ChannelTrial> =>
    within(TIMEOUT_MS, 'It', send).then(
      () => ({ channel, url }),
      (error: unknown) => ({ channel, url, problem: problemOf(error) }),
    );
  const { chat, email, callback } = notify;
  const event = JSON.stringify({ type: 'test', timestamp: new Date().toISOString(), data: {} });
  const reader = to ?? email?.from.address ?? '';
  return Promise.all([
    ...webhooks.map((webhook) => attempt('webhook', withoutQuery(webhook.url), () => postWebhook(webhook, id, event))),
    ...chat.map(({ adapter, channel }) =>
      attempt('chat', channel, async () => {
        const platform = new Platform(adapter, log);
        const posted = await platform.post(channel, notePost(adapter, 'This is a test.'));
        await platform.update(posted, notePost(adapter, TEXT));
      }),
    ),
    ...(email
      ? [
          attempt('email', `mailto:${reader}`, () =>
            mail(email, id, { to: reader, subject: 'A test', paragraphs: [{ text: TEXT }] }),
          ),
        ]
      : []),
    ...(callback
      ? [attempt('callback', 'callback', () => tellCallback(callback, { id, type: 'test', text: TEXT }))]
      : []),
  ]);
}
