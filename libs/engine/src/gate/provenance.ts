import { isObject, isUnheld, type JsonObject, parsedIfJson, type SessionEvent, type Source } from '@app/protocol';

export const SOURCE_EVENTS = [
  'message.user',
  'message.operator',
  'tool.started',
  'tool.finished',
  'call.marked',
] as const;

type Value = string | number;

const MAX_SOURCES = 200;

/** A letter or digit of a script that puts spaces between words, or an underscore. */
const WORD = String.raw`(?:(?![\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Thai}])[\p{L}\p{N}_])`;
const ENDS_IN_WORD = new RegExp(`${WORD}[-.@]?$`, 'u');
const STARTS_IN_WORD = new RegExp(`^[-.@]?${WORD}`, 'u');
const NUMBER = new RegExp(String.raw`(?<!${WORD}[-.]?)-?\d+(?:,\d{3})*(?:\.\d+)?(?![-.]?${WORD})`, 'gu');

function* leavesOf(value: unknown, path = ''): Generator<[path: string, value: Value]> {
  if (typeof value === 'number' || (typeof value === 'string' && value.trim())) yield [path, value];
  else if (typeof value === 'object' && value !== null) {
    for (const [key, inner] of Object.entries(value)) yield* leavesOf(inner, path ? `${path}.${key}` : key);
  }
}

/** Whether the text holds the value whole: 40 is in "$40.00" but not in "400", and "A-1" is not in "A-12". */
function holdsWhole(text: string, value: Value): boolean {
  if (typeof value === 'number') {
    const numbers = text.match(NUMBER)?.map((number) => number.replaceAll(',', '')) ?? [];
    return numbers.some((number) => Number(number) === value && !isUnheld(number));
  }
  const wanted = value.trim().toLowerCase();
  for (let at = text.indexOf(wanted); at >= 0; at = text.indexOf(wanted, at + 1)) {
    const end = at + wanted.length;
    if (!ENDS_IN_WORD.test(text.slice(Math.max(0, at - 3), at)) && !STARTS_IN_WORD.test(text.slice(end, end + 3)))
      return true;
  }
  return false;
}

/** Keys count too, since records are often keyed by id. One value per line, so that none runs into the next. */
function searchable(value: unknown): string {
  if (isObject(value)) return Object.entries(value).flat().map(searchable).join('\n');
  if (Array.isArray(value)) return value.map(searchable).join('\n');
  if (typeof value === 'number') return String(value);
  if (typeof value !== 'string') return '';
  const inner = parsedIfJson(value);
  return typeof inner === 'string' ? inner.toLowerCase() : searchable(inner);
}

interface Passage {
  source: Pick<Source, 'origin' | 'seq' | 'tool'>;
  text: string;
  /** What the tool was asked. A result that only echoes a value does not vouch for it. */
  asked?: string;
}

/** The customer's words first, then the rest. Within each, the order of the events. */
function passagesOf(events: SessionEvent[]): Passage[] {
  const asked = new Map(
    events.flatMap(({ type, data }) => (type === 'tool.started' ? [[data.callId, data.arguments]] : [])),
  );
  const passages = events.flatMap(({ type, data, seq }): Passage[] => {
    if (type === 'message.user') return [{ source: { origin: 'customer', seq }, text: data.text.toLowerCase() }];
    if (type === 'message.operator') return [{ source: { origin: 'operator', seq }, text: data.text.toLowerCase() }];
    if (type === 'call.marked') return [{ source: { origin: 'reviewer', seq }, text: searchable(data.output) }];
    if (type !== 'tool.finished' || data.outcome !== 'ok') return [];
    const source = { origin: 'tool', seq, tool: data.tool } as const;
    return [{ source, text: searchable(data.output), asked: searchable(asked.get(data.callId)) }];
  });
  return passages.toSorted(
    (one, other) => Number(other.source.origin === 'customer') - Number(one.source.origin === 'customer'),
  );
}

/** Where each string and number among the arguments appears in the conversation. No model is involved. */
export function sourcesOf(args: JsonObject, events: SessionEvent[]): Source[] {
  const passages = passagesOf(events);
  return [...leavesOf(args)].slice(0, MAX_SOURCES).map(([path, value]) => {
    const found = passages.find(({ text, asked = '' }) => holdsWhole(text, value) && !holdsWhole(asked, value));
    return { path, value, ...(found?.source ?? { origin: 'nowhere' }) };
  });
}
