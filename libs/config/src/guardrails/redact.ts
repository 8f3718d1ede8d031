import { replaceJsonTokens } from '@app/protocol';
import type { Guardrail } from '../guardrail.js';
import { cardsIn } from './personal-data/cards.js';
import { emailsIn } from './personal-data/emails.js';
import { phonesIn } from './personal-data/phones.js';
import { plainCopyOf, type Span } from './personal-data/span.js';

export type Redactable = 'card' | 'email' | 'phone' | 'secret';

const SECRETS = [
  /-----BEGIN [A-Z ]{0,20}PRIVATE KEY-----[\w\s+/=\\:,-]{0,8000}?-----END [A-Z ]{0,20}PRIVATE KEY-----/,
  /\b(?:sk|rk|whsec|ghp|gho|ghs|github_pat|glpat|xox[abprs])[-_][\w+/=-]{16,400}/,
  /\b(?:AKIA|ASIA)[A-Z0-9]{16}\b/,
  /\bAIza[\w-]{35}/,
  /\beyJ[\w-]{8,2000}\.[\w-]{8,4000}\.[\w-]{8,2000}/,
];

const SECRET = new RegExp(SECRETS.map(({ source }) => source).join('|'), 'g');

const secretsIn = (text: string): Span[] =>
  Array.from(text.matchAll(SECRET), ({ 0: match, index }) => [index, index + match.length]);

/** Spares most words and keys the search. */
const inPlainCopy =
  (needed: RegExp, find: (plain: string) => Iterable<Span>) =>
  (text: string): Iterable<Span> =>
    needed.test(text) ? find(plainCopyOf(text)) : [];

/** In the order applied. Every repeat in their patterns is bounded, so that a long message cannot make matching slow. */
const FINDERS: { kind: Redactable; find: (text: string) => Iterable<Span> }[] = [
  { kind: 'secret', find: secretsIn },
  { kind: 'email', find: inPlainCopy(/[@＠]/, emailsIn) },
  { kind: 'card', find: inPlainCopy(/\p{Nd}/u, cardsIn) },
  { kind: 'phone', find: inPlainCopy(/\p{Nd}/u, phonesIn) },
];

const KINDS: Redactable[] = ['card', 'email', 'phone', 'secret'];

function replaceSpans(text: string, spans: Iterable<Span>, replace: (match: string) => string): string {
  let [result, copied] = ['', 0];
  for (const [from, end] of spans) {
    const start = Math.max(copied, from);
    result += text.slice(copied, start) + replace(text.slice(start, end));
    copied = end;
  }
  return result + text.slice(copied);
}

export function replacePersonalData(
  text: string,
  replace: (kind: Redactable, match: string) => string,
  kinds = KINDS,
): string {
  return FINDERS.filter(({ kind }) => kinds.includes(kind)).reduce(
    (current, { kind, find }) => replaceSpans(current, find(current), (match) => replace(kind, match)),
    text,
  );
}

/**
 * Replaces card numbers, emails, phone numbers and secrets with `[card]`, `[email]`, `[phone]` and `[secret]`. A phone
 * number is known by its `+`, its grouping or a word such as "phone", since bare digits are as likely to be an order number.
 */
export function redact(kinds = KINDS): Guardrail {
  const unknown = kinds.find((kind) => !KINDS.includes(kind));
  if (unknown) throw new TypeError(`redact() does not know "${unknown}". Use card, email, phone or secret.`);
  const redactText = (text: string): string => replacePersonalData(text, (kind) => `[${kind}]`, kinds);
  return {
    name: 'redact',
    check({ text }) {
      const redacted = isJson(text) ? redactJson(text, redactText) : redactText(text);
      return redacted === text ? { action: 'pass' } : { action: 'rewrite', text: redacted };
    },
  };
}

function isJson(text: string): boolean {
  if (!/^\s*[[{]/.test(text)) return false;
  try {
    JSON.parse(text);
    return true;
  } catch {
    return false;
  }
}

/** Works value by value, so that escapes hide nothing and the result is still JSON. */
function redactJson(text: string, redactText: (text: string) => string): string {
  return replaceJsonTokens(text, (token) => {
    const value = token.startsWith('"') ? String(JSON.parse(token)) : token;
    if (value === token && !/^\d+$/.test(token)) return token;
    const redacted = redactText(value);
    return redacted === value ? token : JSON.stringify(redacted);
  });
}
