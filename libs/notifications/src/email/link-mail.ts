import type { DeliveryRow, Draft } from '@app/store';
import type { Needless, Notice, Surroundings } from '../channel.js';
import { utcOf } from '../news/staff-words.js';
import type { Letter } from './letter.js';
import { isAddress } from './mailer.js';

export const LINK = 'link';

export function linksToMailIn({ events }: Draft): Notice[] {
  return events.flatMap(({ type, data }) => {
    if (type !== 'account.link_made' && type !== 'account.reset_asked') return [];
    const { id, email } = data.account;
    return isAddress(email ?? undefined) ? { url: `mailto:${email}`, type, topic: LINK, body: id } : [];
  });
}

/** An invitation, or the way to a new password. */
export async function linkLetterFor(
  { runtime, staff, lookOf }: Surroundings,
  { type, body, createdAt }: DeliveryRow,
  to: string,
): Promise<Letter | Needless> {
  const isAsked = type === 'account.reset_asked';
  const link = await staff.linkFor(body, isAsked ? 'reset' : 'invitation', createdAt);
  if (!link) return { because: 'The link has been used or replaced, or has expired.' };
  const { title } = lookOf(undefined, ['en']);
  const isInvitation = !isAsked && !link.hasPassword;
  const reset = `${isAsked ? 'Someone has asked for' : 'An admin has made'} a link that sets your password for the console of ${title}.`;
  return {
    to,
    subject: isInvitation ? `You are invited to ${title}` : `A new password for ${title}`,
    paragraphs: [
      {
        text: isInvitation ? `You have been invited to the console of ${title}.` : reset,
        link: { label: 'Choose a password', url: `${runtime.settings.publicUrl}${link.path}` },
      },
      { text: `The link works once, until ${utcOf(link.expiresAt)}. If you do not use it, nothing changes.` },
    ],
  };
}
