import type { EmailSettings } from '@app/config';
import { administer, owns, staffApproval } from '@app/engine';
import { emailOf, hasVoted, isCustomerOf, standingOf, type User, whyNotDecider } from '@app/protocol';
import type { ApprovalRow, DeliveryRow, Draft } from '@app/store';
import type { Needless, Notice, Surroundings } from '../channel.js';
import { cardChangesIn, hasJustEscalated } from '../news/card-changes.js';
import { cardUrl, customerOf, subjectOf, utcOf, visible } from '../news/staff-words.js';
import { queueNotice } from '../queue-notice.js';
import type { Letter, Paragraph } from './letter.js';
import { isAddress } from './mailer.js';

/*
 * A commit cannot read the accounts, so it queues one delivery for the card. That one adds the card to the digest that is
 * gathering for each person who may decide it, or starts one.
 */

export const TO_REVIEWERS = 'mailto:reviewers';
const [GATHERING, SEALED] = ['digest', 'sealed digest'];

export const isDigest = ({ topic }: DeliveryRow): boolean => topic === GATHERING || topic === SEALED;

/** After an edit, the votes have fallen and the rule may be another. */
export function cardsToMailIn(draft: Draft): Notice[] {
  return cardChangesIn(draft).flatMap((change) => {
    const { card, before } = change;
    const isFresh = before?.digest !== card.digest;
    if (card.status !== 'pending' || !(isFresh || hasJustEscalated(change))) return [];
    const type = !before ? 'approval.requested' : isFresh ? 'approval.edited' : 'approval.escalated';
    return { url: TO_REVIEWERS, type, body: card.id };
  });
}

function isWaitingFor(user: User, card: ApprovalRow): boolean {
  return card.status === 'pending' && !whyNotDecider(user, card, owns(user, card)) && !hasVoted(user, card);
}

export async function addToDigests(
  { runtime, staff }: Surroundings,
  email: EmailSettings,
  { type, body }: DeliveryRow,
): Promise<Needless> {
  const card = await runtime.store.approvals.find(body);
  const session = card && (await runtime.store.sessions.find(card.sessionId));
  const isConcerned = (user: User): boolean =>
    !(session && isCustomerOf(user, session)) &&
    (type !== 'approval.escalated' || user.roles.some((role) => card?.escalation?.roles.includes(role)));
  const readers = (await staff.wantingMail()).filter((user) => card && isWaitingFor(user, card) && isConcerned(user));
  const urls = [
    ...new Set(
      readers
        .map(emailOf)
        .filter(isAddress)
        .map((address) => `mailto:${address.toLowerCase()}`),
    ),
  ];
  if (urls.length === 0) return { because: 'Nobody who gets mail may decide it.' };
  // A digest tells of several customers, so it is kept in the session that none of them owns.
  await administer(
    runtime,
    (sql) => runtime.store.deliveries.append(urls, GATHERING, body, sql),
    (draft, gathering) => {
      for (const url of urls.filter((one) => !gathering.includes(one)))
        queueNotice(draft, 'email', { url, type, topic: GATHERING, body, after: email.digestAfter });
    },
  );
  return { because: 'Each reviewer has a mail of their own.' };
}

/** Holds only the cards that still wait for its reader. */
export async function digestFor(
  { runtime, staff, lookOf }: Surroundings,
  { hide }: EmailSettings,
  delivery: DeliveryRow,
  to: string,
): Promise<Letter | Needless> {
  const { store, settings } = runtime;
  const ids = (await store.deliveries.seal(delivery, SEALED)).split('\n');
  const readers = (await staff.wantingMail()).filter((user) => emailOf(user)?.toLowerCase() === to);
  const rows = await store.approvals.findMany([...new Set(ids)]);
  const cards = rows.filter((row) => readers.some((user) => isWaitingFor(user, row))).map(staffApproval);
  const [first] = cards;
  if (!first) return { because: 'None of its cards waits for this person any more.' };
  const paragraphs = cards.map((card): Paragraph => {
    const customer = customerOf(card, hide);
    const facts = [
      standingOf(card)[0],
      customer && `for ${visible(customer)}`,
      card.escalation?.done && 'escalated',
      card.findings?.length && `${card.findings.length} found by the checks`,
      card.expiresAt && `expires ${utcOf(card.expiresAt)}`,
    ];
    const link = { label: 'Open the card', url: cardUrl(settings, card.id) };
    return { text: `“${visible(subjectOf(card, hide))}”\n${facts.filter(Boolean).join(' · ')}`, link };
  });
  const { title } = lookOf(undefined, ['en']);
  const turnOff = {
    label: 'Turn these mails off',
    url: settings.publicUrl && `${settings.publicUrl}/console/settings/email`,
  };
  return {
    to,
    subject:
      cards.length > 1
        ? `${cards.length} cards wait for your decision`
        : `Your decision: ${visible(subjectOf(first, hide))}`,
    paragraphs: [
      ...paragraphs,
      { text: `You decide in the console of ${title}. No link here decides anything.`, link: turnOff },
    ],
  };
}
