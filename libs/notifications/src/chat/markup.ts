import { visible } from '../news/staff-words.js';

/* Adapters send a card's text as the platform's markup, and escape nothing. */

const BREAK = '\u200b';

/** Splits what an adapter or a platform would rewrite even inside code: `**`, `{{emoji:…}}`, mentions and links. */
const broken = (text: string): string =>
  text.replace(/\*(?=\*)|\{(?=\{)|(?<![\p{L}\p{N}])[@#]|\](?=\()/gu, `$&${BREAK}`);

export interface Markup {
  /** For the builder's words and ours. */
  prose: (text: string) => string;
  /** For anything that a customer, a model or a reviewer wrote. It reads exactly as it is. */
  literal: (text: string) => string;
  lineBreak: string;
}

const ENTITIES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;' };
const slackProse = (text: string): string => broken(text).replace(/[&<>]/g, (character) => ENTITIES[character] ?? '');

/** Slack has no escape for its styles, but applies none inside code, which only a backtick ends. */
const SLACK: Markup = {
  prose: slackProse,
  literal: (text) => `\`${slackProse(visible(text).replaceAll('`', '[U+0060]')) || ' '}\``,
  lineBreak: '\n',
};

const markdownProse = (text: string): string => broken(text).replace(/[\\`*_[\]<>~|&]/g, '\\$&');

const MARKDOWN: Markup = {
  prose: markdownProse,
  literal: (text) => markdownProse(visible(text)),
  lineBreak: '\n\n',
};

export const markupOf = ({ name }: { name: string }): Markup => (name === 'slack' ? SLACK : MARKDOWN);

/** A literal of at most `bytes`, which ends in an ellipsis if it was cut. */
export function clipped({ literal }: Markup, text: string, bytes: number): string {
  const all = Array.from(text.slice(0, 2 * bytes + 2));
  for (let length = all.length; ; length = Math.floor(length * 0.9)) {
    const written = literal(length < all.length ? `${all.slice(0, length).join('')}…` : text);
    if (Buffer.byteLength(written) <= bytes || length === 0) return written;
  }
}
