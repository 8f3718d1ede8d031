import { replaceJsonTokens } from '@app/protocol';
import type { Guardrail } from '../guardrail.js';

export type Redactable = 'card' | 'email' | 'phone' | 'secret';

function passesLuhn(candidate: string): boolean {
  const digits = candidate.replace(/\D/g, '').split('').map(Number).toReversed();
  const sum = digits.reduce((total, digit, index) => total + (index % 2 ? (digit * 2) % 9 || digit : digit), 0);
  return sum % 10 === 0;
}

const SECRETS = [
  /-----BEGIN [A-Z ]{0,20}PRIVATE KEY-----[\w\s+/=\\:,-]{0,8000}?-----END [A-Z ]{0,20}PRIVATE KEY-----/,
  /\b(?:sk|rk|whsec|ghp|gho|ghs|github_pat|glpat|xox[abprs])[-_][\w+/=-]{16,400}/,
  /\b(?:AKIA|ASIA)[A-Z0-9]{16}\b/,
  /\bAIza[\w-]{35}/,
  /\beyJ[\w-]{8,2000}\.[\w-]{8,4000}\.[\w-]{8,2000}/,
];

/** In the order applied. Every repeat is bounded, so that a long message cannot make matching slow. */
const PATTERNS: { kind: Redactable; pattern: RegExp; confirm?: (match: string) => boolean }[] = [
  { kind: 'secret', pattern: new RegExp(SECRETS.map(({ source }) => source).join('|'), 'g') },
  // It starts at the @. From the name, it would read 64 characters ahead at every letter of a file's base64.
  { kind: 'email', pattern: /@(?<=(?<lead>[\p{L}\d._%+-]{1,64})@)(?:[\p{L}\d-]{1,63}\.){1,8}\p{L}{2,24}/gu },
  { kind: 'card', pattern: /(?<![\w-])[2-6]\d{3}([ -]?)\d{4}\1\d{4}\1\d{4}(?!\w)/g, confirm: passesLuhn },
  { kind: 'card', pattern: /(?<![\w-])(?:[2-6]\d{12,18}|3\d{3}[ -]\d{6}[ -]\d{4,5})(?!\w)/g, confirm: passesLuhn },
  { kind: 'phone', pattern: /(?<![\w+])\+[1-9](?:[ .()-]{0,2}\d){7,14}(?!\d)/g },
  { kind: 'phone', pattern: /(?<![\w.-])(?:\(\d{3}\) ?|\d{3}[ .-])\d{3}[ .-]\d{4}(?![\w-])/g },
  { kind: 'phone', pattern: /(?<![\w.-])0\d{2,4} \d{3,4} ?\d{3,4}(?![\w-])/g },
];

const KINDS: Redactable[] = ['card', 'email', 'phone', 'secret'];

/** As `String.replace`, where a group called `lead`, in a look-behind, counts as part of the match. */
function replaceMatches(text: string, pattern: RegExp, replace: (match: string) => string): string {
  let [result, copied] = ['', 0];
  for (const { 0: match, index, groups } of text.matchAll(pattern)) {
    const start = Math.max(copied, index - (groups?.lead?.length ?? 0));
    result += text.slice(copied, start) + replace(text.slice(start, index + match.length));
    copied = index + match.length;
  }
  return result + text.slice(copied);
}

export function replacePersonalData(
  text: string,
  replace: (kind: Redactable, match: string) => string,
  kinds = KINDS,
): string {
  return PATTERNS.filter(({ kind }) => kinds.includes(kind)).reduce(
    (current, { kind, pattern, confirm = () => true }) =>
      replaceMatches(current, pattern, (match) => (confirm(match) ? replace(kind, match) : match)),
    text,
  );
}

/**
 * Replaces card numbers, emails, phone numbers and secrets with `[card]`, `[email]`, `[phone]` and `[secret]`. A phone
 * number is known by its `+` or its grouping, since bare digits are as likely to be an order number.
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
