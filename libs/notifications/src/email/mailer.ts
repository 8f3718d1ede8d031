import { z } from 'zod';
import { type EmailSettings, messageOf } from '@app/config';
import { isObject } from '@app/protocol';
import { Undeliverable } from '../channel.js';
import { htmlOf, type Letter, oneLine, textOf } from './letter.js';

const TIMEOUTS = { connectionTimeout: 15_000, greetingTimeout: 15_000, socketTimeout: 60_000 };

const addressSchema = z.email({ pattern: z.regexes.unicodeEmail }).regex(/^[^<>()[\]\\,;:\p{C}]+$/u);

/** A claim is outside data. Anything but one plain address could name a second recipient. */
export const isAddress = (email: string | undefined): email is string => addressSchema.safeParse(email).success;

function rethrowNamingFinality(error: unknown): never {
  const isRefusedForGood =
    isObject(error) &&
    error.command === 'RCPT TO' &&
    Number(error.responseCode) >= 550 &&
    Number(error.responseCode) <= 553;
  throw isRefusedForGood ? new Undeliverable(messageOf(error), { cause: error }) : error;
}

/** `id` is the same on every attempt, so that a mail program can drop a repeat. */
export async function mail({ url, from }: EmailSettings, id: string, letter: Letter): Promise<void> {
  const { createTransport } = await import('nodemailer');
  const transport = createTransport({ ...TIMEOUTS, url });
  await transport
    .sendMail({
      messageId: `<${id}@${from.address.split('@')[1]}>`,
      from: { address: from.address, name: oneLine(letter.senderName ?? from.name ?? '') },
      to: { address: letter.to, name: '' },
      subject: oneLine(letter.subject),
      text: textOf(letter),
      html: htmlOf(letter),
      // Keeps out-of-office replies away.
      headers: { 'auto-submitted': 'auto-generated' },
    })
    .catch(rethrowNamingFinality)
    .finally(() => transport.close());
}
