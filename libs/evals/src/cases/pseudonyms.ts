import { replacePersonalData, type Redactable } from '@app/config';
import { type Case, isObject, type JsonObject, type Line, parsedIfJson } from '@app/protocol';
import { isAlsoWord, isUsedAsName, looksLikeName, partsOfName } from './person-names.js';
import { isBareName, isName, isPartOfName, type KeyKind, keyReader } from './personal-keys.js';
import { escaped } from './wording.js';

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

const LATIN_OR_DIGIT = String.raw`[\p{sc=Latin}\p{N}]`;

/* Text often holds JSON, which may be cut short or have a remark after it, and whose escapes hide a word's edges. */
const JSON_PAIR =
  /(?:"([\w-]{1,64})"\s*:\s*[[{\s]{1,64})?"([\w. -]{1,64})"\s*:\s*("(?:[^"\\]|\\.){0,500}"|-?\d[\d.]*)/g;
const ESCAPED_BREAK = /(\\[nrt])/;

/** As it is, without its accents, and as JSON writers escape it. */
function spellingsOf(text: string): string[] {
  const inJson = JSON.stringify(text).slice(1, -1);
  const bare = text
    .normalize('NFD')
    .replace(/(?<=\p{sc=Latin})\p{M}+/gu, '')
    .normalize('NFC');
  return [
    text,
    text.normalize('NFD'),
    bare,
    inJson,
    inJson.replace(/[^ -~]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`),
  ];
}

/** İ is the one letter whose lower case is two characters, which a pattern would then not find. */
const keyFor = (text: string): string => text.replace(/[^İ]+/g, (letters) => letters.toLowerCase());

function patternFor(texts: string[]): RegExp {
  const longestFirst = texts.toSorted((one, other) => other.length - one.length).map(escaped);
  const start = String.raw`(?:(?<!${LATIN_OR_DIGIT})|(?<=\\[nrt]))`;
  return new RegExp(`${start}(?:${longestFirst.join('|')})(?!${LATIN_OR_DIGIT})`, 'giu');
}

/** Gives each piece of personal data one stub throughout a case, so that calls still match their records. */
class Pseudonyms {
  private readonly standIns = new Map<string, string>();
  private readonly kindOf: (key: string) => KeyKind | undefined;
  /** The texts that are looked for, in lower case. The rest of `standIns` are found by their patterns. */
  private readonly learnt = new Set<string>();
  /** Those of them that are parts of names. */
  private readonly nameParts = new Set<string>();
  private known: RegExp | undefined;

  constructor(moreKeys: string[]) {
    this.kindOf = keyReader(moreKeys);
  }

  /** Learns the values under personal keys, at any depth, and inside text that holds JSON. */
  learn(value: unknown, kind?: KeyKind): void {
    if (Array.isArray(value)) for (const inner of value) this.learn(inner, kind);
    else if (isObject(value)) this.learnObject(value, kind);
    else if (typeof value === 'string' || typeof value === 'number') {
      const text = String(value).trim();
      const name = text.replace(/\s*<[^<>]*>$/, '');
      if (isName(kind) || (kind === 'person' && looksLikeName(name))) this.learnName(name);
      else if (kind === 'personal') this.learnText(text);
      else this.learnFromJsonIn(text, kind);
    }
  }

  text(text: string): string {
    const replace = (kind: Redactable, match: string): string => this.stubFor(match, kind);
    // A private key spans lines. Nothing else does.
    const byPattern = replacePersonalData(text, replace, ['secret'])
      .split(ESCAPED_BREAK)
      .map((line) => replacePersonalData(line, replace))
      .join('');
    if (this.learnt.size === 0) return byPattern;
    this.known ??= patternFor([...this.learnt]);
    return byPattern.replace(this.known, (match: string, at: number) => {
      const key = keyFor(match);
      const isPlainWord = this.nameParts.has(key) && isAlsoWord(key) && !isUsedAsName(match, at, byPattern);
      return isPlainWord ? match : (this.standIns.get(key) ?? match);
    });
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

  private learnObject(object: JsonObject, outer: KeyKind | undefined): void {
    const entries = Object.entries(object).map(([key, inner]) => ({ key, inner, kind: this.kindOf(key) }));
    const isPerson = outer !== undefined || entries.some(({ kind }) => kind === 'personal' || kind === 'own_name');
    const inherited = isName(outer) || outer === 'personal' ? 'personal' : undefined;
    for (const { key, inner, kind } of entries) {
      const holdsName = isName(kind) || (isPerson && isBareName(key)) || (isName(outer) && isPartOfName(key));
      this.learn(inner, holdsName ? 'name' : (inherited ?? kind));
    }
  }

  private learnFromJsonIn(text: string, kind: KeyKind | undefined): void {
    const inner = parsedIfJson(text.slice(Math.max(0, text.indexOf('\n{') + 1)));
    if (typeof inner !== 'string') return this.learn(inner, kind);
    for (const [, owner = '', key = '', json = ''] of text.matchAll(JSON_PAIR)) {
      const kindHere = this.kindOf(`${owner}.${key}`);
      if (kindHere) this.learn(parsedIfJson(`[${json}]`), kindHere);
    }
  }

  /** The stub of a full name is made of those of its parts, so that "Thanks Marta" still speaks to the same person. */
  private learnName(name: string): void {
    const parts = partsOfName(name);
    if (parts.length === 0) return this.learnText(name);
    for (const part of parts)
      for (const spelling of this.remember(part, this.stubFor(part, 'text'))) this.nameParts.add(spelling);
    if (parts[0] !== name) this.remember(name, parts.map((part) => this.stubFor(part, 'text')).join(' '));
  }

  private learnText(text: string): void {
    // A code such as US or IN is nobody's, and is a word too.
    const isTooCommon = text.length < 2 || /^(\d{1,3}|[A-Z]{2})$/.test(text);
    if (isTooCommon || replacePersonalData(text, () => '') === '') return;
    const kind = /^\d{4}-\d\d-\d\d$/.test(text) ? 'date' : /^-?\d+(\.\d+)?$/.test(text) ? 'digits' : 'text';
    this.remember(text, this.stubFor(text, kind));
  }

  /** Returns the spellings that it now looks for. */
  private remember(text: string, stub: string): string[] {
    const spellings = spellingsOf(text).map(keyFor);
    for (const spelling of spellings) {
      this.standIns.set(spelling, stub);
      this.learnt.add(spelling);
    }
    this.known = undefined;
    return spellings;
  }

  private stubFor(text: string, kind: keyof typeof STAND_INS): string {
    const key = keyFor(text);
    const stub = this.standIns.get(key) ?? STAND_INS[kind](this.standIns.size + 1);
    this.standIns.set(key, stub);
    return stub;
  }
}

/** Replaces personal data in all that people, models and tools wrote. Names of tools and agents stay. */
export function pseudonymised(one: Case, moreKeys: string[]): Case {
  const names = new Pseudonyms(moreKeys);
  const { user, source, expect } = one;
  names.learn([user?.id, user?.claims?.picture], 'personal');
  names.learn([user?.name, user?.claims?.name], 'name');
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
