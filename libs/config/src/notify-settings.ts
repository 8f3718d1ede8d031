import { z } from 'zod';
import { isObject, nameSchema } from '@app/protocol';
import { durationSchema } from './duration.js';
import type { ChatTarget, NotifyConfig } from './notify.js';

const isFunction = (value: unknown): boolean => typeof value === 'function';
const names = z.array(nameSchema).min(1);
const hide = z.array(z.enum(['arguments', 'customer'])).default([]);

const adapter = z.custom<ChatTarget['adapter']>(
  (value) =>
    isObject(value) &&
    typeof value.name === 'string' &&
    [value.handleWebhook, value.postChannelMessage, value.editMessage].every(isFunction),
  'must be a Chat SDK adapter that can post to a channel, such as createSlackAdapter({ botToken, signingSecret })',
);

const target = z
  .strictObject({ adapter, channel: z.string().trim().min(1), rules: names.optional(), roles: names.optional(), hide })
  .transform(({ channel, ...rest }) => {
    const prefix = `${rest.adapter.name}:`;
    return { ...rest, channel: channel.startsWith(prefix) ? channel : prefix + channel };
  })
  // Slack posts to a name, and then updates only by id.
  .refine(({ channel }) => !channel.startsWith('slack:') || /^slack:[A-Z][A-Z0-9]+$/.test(channel), {
    path: ['channel'],
    error: "must be the channel's id, such as C0123ABC, which Slack shows under the channel's details",
  });

const targets = z.array(target).superRefine((all, context) => {
  for (const [index, one] of all.entries()) {
    const { name } = one.adapter;
    const earlier = all.slice(0, index).filter((other) => other.adapter.name === name);
    if (earlier.some((other) => other.adapter !== one.adapter))
      context.addIssue(`has two adapters named "${name}". Make one, and give it to each of its channels`);
    if (earlier.some((other) => other.channel === one.channel))
      context.addIssue(`has the channel ${one.channel} twice`);
  }
});

const SENDER = /^(?:"?(?<name>[^<>"\r\n]*?)"?\s*<(?<named>[^<>\s]+)>|(?<bare>[^<>\s]+))$/;

const sender = z
  .string()
  .transform((text) => {
    const { name, named, bare } = SENDER.exec(text.trim())?.groups ?? {};
    return { name: name || undefined, address: named ?? bare ?? '' };
  })
  .refine(
    ({ address }) => /^[^@,;]+@[^@,;]+$/.test(address),
    'must be one address: desk@example.com, or Desk <desk@example.com>',
  );

const email = z.strictObject({
  url: z.url({
    protocol: /^smtps?$/,
    error: 'must be an smtp:// or smtps:// URL, with any special characters in its password percent-encoded',
  }),
  from: sender,
  customersAfter: z
    .union([z.literal(false), durationSchema], 'must be a duration such as "2m", or false')
    .prefault('2m'),
  digestAfter: durationSchema.prefault('30s'),
  hide,
});

export const notifySchema = z.strictObject({
  chat: targets.default([]),
  email: email.optional(),
  callback: z
    .strictObject({
      send: z.custom<NonNullable<NotifyConfig['callback']>['send']>(isFunction, 'must be a function'),
      customersAfter: durationSchema.optional(),
    })
    .optional(),
  customerUrl: z.custom<NonNullable<NotifyConfig['customerUrl']>>(isFunction, 'must be a function').optional(),
});

export type TargetSettings = z.output<typeof target>;
export type EmailSettings = z.output<typeof email>;
