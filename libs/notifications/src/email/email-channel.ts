import type { EmailSettings } from '@app/config';
import { emailOf } from '@app/protocol';
import type { DeliveryRow, Draft } from '@app/store';
import { type Channel, type Needless, type Notice, notInConfig, type Surroundings } from '../channel.js';
import { unseenFor, unseenIn } from '../news/unseen.js';
import { addToDigests, cardsToMailIn, digestFor, isDigest, TO_REVIEWERS } from './card-mail.js';
import type { Letter } from './letter.js';
import { LINK, linkLetterFor, linksToMailIn } from './link-mail.js';
import { isAddress, mail } from './mailer.js';

export class EmailChannel implements Channel {
  readonly width = 5;

  constructor(private readonly around: Surroundings) {}

  noticesIn(draft: Draft): Notice[] {
    const { notify, publicUrl } = this.around.runtime.settings;
    if (!notify.email) return [];
    const { customersAfter } = notify.email;
    const address = emailOf(draft.session.user)?.trim();
    return [
      ...cardsToMailIn(draft),
      ...(publicUrl ? linksToMailIn(draft) : []),
      ...(customersAfter && isAddress(address) ? unseenIn(draft, `mailto:${address}`, customersAfter) : []),
    ];
  }

  async send(delivery: DeliveryRow): Promise<Needless | undefined> {
    const { email } = this.around.runtime.settings.notify;
    if (!email) throw notInConfig('mail server');
    if (delivery.url === TO_REVIEWERS) return addToDigests(this.around, email, delivery);
    const letter = await this.letterFor(email, delivery, delivery.url.slice('mailto:'.length));
    if ('because' in letter) return letter;
    // A resend is meant to be seen again, and each attempt at a link has a secret of its own.
    const copy = delivery.topic === LINK || delivery.lastError === null ? delivery.attempts : 0;
    await mail(email, `${delivery.id}.${copy}`, letter);
    return undefined;
  }

  private async letterFor(email: EmailSettings, delivery: DeliveryRow, to: string): Promise<Letter | Needless> {
    if (isDigest(delivery)) return digestFor(this.around, email, delivery, to);
    if (delivery.topic === LINK) return linkLetterFor(this.around, delivery, to);
    if (!email.customersAfter) return { because: 'Mail to customers has been turned off.' };
    const unseen = await unseenFor(this.around, delivery);
    if ('because' in unseen) return unseen;
    const { look, say, paragraphs, isAskedToConfirm, url } = unseen;
    const { title, language, direction } = look;
    return {
      to,
      senderName: title,
      subject: say(isAskedToConfirm ? 'mail.confirmSubject' : 'mail.answerSubject', { title }),
      paragraphs: [
        ...paragraphs.map((text) => ({ text })),
        { text: say('mail.noReply'), link: { label: say('mail.open'), url } },
      ],
      language,
      direction,
    };
  }
}
