import escapeHtml from 'escape-html';

/** A paragraph of text, with a link under it or not. */
export interface Paragraph {
  text?: string;
  link?: { label: string; url: string | undefined };
}

export interface Letter {
  to: string;
  /** In the place of the name in `from`. */
  senderName?: string;
  subject: string;
  paragraphs: Paragraph[];
  language?: string;
  direction?: 'ltr' | 'rtl';
}

const MAX_SUBJECT_LENGTH = 150;

/** For a header. */
export function oneLine(text: string): string {
  const characters = Array.from(text.replace(/[\s\p{Cc}]+/gu, ' ').trim());
  return characters.length > MAX_SUBJECT_LENGTH
    ? `${characters.slice(0, MAX_SUBJECT_LENGTH).join('')}…`
    : characters.join('');
}

export function textOf({ paragraphs }: Letter): string {
  const lines = ({ text, link }: Paragraph): string =>
    [text, link?.url && `${link.label}:\n${link.url}`].filter(Boolean).join('\n');
  return `${paragraphs.map(lines).filter(Boolean).join('\n\n')}\n`;
}

/** Every text is escaped, so that nothing in it is markup. */
export function htmlOf({ paragraphs, language = 'en', direction = 'ltr' }: Letter): string {
  const body = paragraphs.map(({ text, link }) => {
    const anchor = link?.url && `<a href="${escapeHtml(link.url)}">${escapeHtml(link.label)}</a>`;
    const parts = [text && escapeHtml(text).replace(/\r?\n/g, '<br>'), anchor].filter(Boolean);
    return parts.length > 0 ? `<p dir="auto">${parts.join('<br>')}</p>` : '';
  });
  return `<!doctype html><html lang="${escapeHtml(language)}" dir="${direction}"><body style="font-family: sans-serif; line-height: 1.5">${body.join('\n')}</body></html>`;
}
