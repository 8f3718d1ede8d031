import { replacePersonalData, type Redactable } from '@app/config';
import { type Case, isObject, type JsonObject, type Line, parsedIfJson } from '@app/protocol';

/**
 * Without their case and their separators. They also count as the last words of a key, as in `shipping_address`. A bare
 * `name` is as often a product's, so it counts only beside another.
 */
const PERSONAL_KEYS =
  `firstname lastname fullname givenname familyname middlename surname username nickname customername
  address address1 address2 addressline1 addressline2 street zip zipcode postcode postalcode dob dateofbirth birthdate
  birthday email phone phonenumber mobile ssn passport passportnumber iban accountnumber password ip`.split(/\s+/);

/** Each ending of a key is tried, which takes the square of its length. */
const MAX_WORDS_IN_KEY = 16;

/** Each has the shape of what it replaces, so that a tool's schema still takes it. */
const STAND_INS: Record<Redactable | 'date' | 'digits' | 'text', (number: number) => string> = {
  email: (number) => `person${number}@example.com`,
  phone: (number) => `+1202555${String(100 + number).padStart(4, '0')}`,
  card: (number) => `0000${String(number).padStart(12, '0')}`,
  secret: (number) => `secret_${number}`,
  date: (number) => new Date(Date.UTC(1970, 0, number)).toISOString().slice(0, 10),
  digits: (number) => String(90_000 + number),
  text: (number) => `Redacted${number}`,
};

const plain = (key: string): string => key.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');
const escaped = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&');
const LATIN_OR_DIGIT = String.raw`[\p{sc=Latin}\p{N}]`;

/* Text often holds JSON, which may be cut short or have a remark after it, and whose escapes hide a word's edges. */
const JSON_PAIR = /"([\w-]{1,64})"\s*:\s*("(?:[^"\\]|\\.){0,500}"|-?\d[\d.]*)/g;
const ESCAPED_BREAK = /(\\[nrt])/;

/** As it is, and as JSON writers escape it. */
function spellingsOf(text: string): string[] {
  const inJson = JSON.stringify(text).slice(1, -1);
  return [text, inJson, inJson.replace(/[^ -~]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`)];
}

/** Gives each piece of personal data one stub throughout a case, so that calls still match their records. */
class Pseudonyms {
  private readonly standIns = new Map<string, string>();
  private readonly keys: Set<string>;
  private known: RegExp | undefined;

  constructor(moreKeys: string[]) {
    this.keys = new Set([...PERSONAL_KEYS, ...moreKeys.map(plain)]);
  }

  /** Learns the values under personal keys, at any depth, and inside text that holds JSON. */
  learn(value: unknown, isPersonal = false): void {
    if (Array.isArray(value)) for (const inner of value) this.learn(inner, isPersonal);
    else if (isObject(value)) {
      const isPerson = Object.keys(value).some((key) => this.isPersonal(key));
      for (const [key, inner] of Object.entries(value))
        this.learn(inner, isPersonal || this.isPersonal(key) || (isPerson && plain(key) === 'name'));
    } else if (isPersonal && (typeof value === 'string' || typeof value === 'number'))
      this.learnText(String(value).trim());
    else if (typeof value === 'string') {
      const inner = parsedIfJson(value.slice(Math.max(0, value.indexOf('\n{') + 1)));
      if (typeof inner !== 'string') this.learn(inner);
      else
        for (const [, key = '', json = ''] of value.matchAll(JSON_PAIR))
          if (this.isPersonal(key)) this.learn(parsedIfJson(`[${json}]`), true);
    }
  }

  text(text: string): string {
    const replace = (kind: Redactable, match: string): string => this.stubFor(match, kind);
    // A private key spans lines. Nothing else does.
    const byPattern = replacePersonalData(text, replace, ['secret'])
      .split(ESCAPED_BREAK)
      .map((line) => replacePersonalData(line, replace))
      .join('');
    return this.known
      ? byPattern.replace(this.known, (match) => this.standIns.get(match.toLowerCase()) ?? match)
      : byPattern;
  }

  value(value: unknown): unknown {
    if (typeof value === 'string') return this.text(value);
    if (typeof value === 'number') return Number(this.text(String(value)));
    if (Array.isArray(value)) return value.map((inner) => this.value(inner));
    return isObject(value) ? this.object(value) : value;
  }

  /** A key is replaced only if it has a pattern, such as an email's: a word there is the schema's and not the person's. */
  object(value: JsonObject): JsonObject {
    const keyOf = (key: string): string => replacePersonalData(key, (kind, match) => this.stubFor(match, kind));
    return Object.fromEntries(Object.entries(value).map(([key, inner]) => [keyOf(key), this.value(inner)]));
  }

  private isPersonal(key: string): boolean {
    const words = key.split(/[^\p{L}\p{N}]+|(?=\p{Lu})/u).slice(-MAX_WORDS_IN_KEY);
    return words.some((_word, index) => this.keys.has(plain(words.slice(index).join(''))));
  }

  private learnText(text: string): void {
    // A code such as US or IN is nobody's, and is a word too.
    const isTooCommon = text.length < 2 || /^(\d{1,3}|[A-Z]{2})$/.test(text);
    if (isTooCommon || replacePersonalData(text, () => '') === '') return;
    const kind = /^\d{4}-\d\d-\d\d$/.test(text) ? 'date' : /^-?\d+(\.\d+)?$/.test(text) ? 'digits' : 'text';
    const stub = this.stubFor(text, kind);
    for (const spelling of spellingsOf(text)) this.standIns.set(spelling.toLowerCase(), stub);
    const longestFirst = [...this.standIns.keys()].toSorted((one, other) => other.length - one.length).map(escaped);
    const start = `(?:(?<!${LATIN_OR_DIGIT})|(?<=${ESCAPED_BREAK.source}))`;
    this.known = new RegExp(`${start}(?:${longestFirst.join('|')})(?!${LATIN_OR_DIGIT})`, 'giu');
  }

  private stubFor(text: string, kind: keyof typeof STAND_INS): string {
    const key = text.toLowerCase();
    const stub = this.standIns.get(key) ?? STAND_INS[kind](this.standIns.size + 1);
    this.standIns.set(key, stub);
    return stub;
  }
}

/** Replaces personal data in all that people, models and tools wrote. Names of tools and agents stay. */
export function pseudonymised(one: Case, moreKeys: string[]): Case {
  const names = new Pseudonyms(moreKeys);
  const { user, source, expect } = one;
  names.learn([user?.id, user?.name, user?.name?.split(/\s+/), user?.claims?.name, user?.claims?.picture], true);
  names.learn(one);

  const object = <Value extends JsonObject | undefined>(value: Value): Value => (value && names.object(value)) as Value;
  const text = (value: string | undefined): string | undefined => value && names.text(value);
  const call = <Call extends { arguments?: JsonObject }>(pattern: Call): Call => ({
    ...pattern,
    arguments: object(pattern.arguments),
  });
  const line = (old: Line): Line => {
    if (old.type === 'failure') return { ...old, message: names.text(old.message) };
    if (old.type !== 'call') return { ...old, text: names.text(old.text) };
    return { ...call(old), editedTo: object(old.editedTo), state: object(old.state), output: names.value(old.output) };
  };
  return {
    ...one,
    source: source && { ...source, reason: text(source.reason) },
    user: user && { ...user, id: text(user.id), name: text(user.name), claims: object(user.claims) },
    input: object(one.input),
    state: object(one.state),
    history: one.history?.map(line),
    messages: one.messages?.map((message) => names.text(message)),
    expect: expect && {
      ...expect,
      calls: expect.calls?.map(call),
      notCalls: expect.notCalls?.map(call),
      rubric: text(expect.rubric),
    },
    recordings: one.recordings?.map((recording) => ({ ...recording, lines: recording.lines.map(line) })),
  };
}
