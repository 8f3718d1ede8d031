import { isObject, type JsonObject, parsedIfJson, type SessionEvent, type Source } from '@app/protocol';
import { type Value, ValueFinder } from './value-finder.js';

export const SOURCE_EVENTS = [
  'message.user',
  'message.operator',
  'signal.received',
  'tool.started',
  'tool.finished',
  'call.marked',
] as const;

const MAX_SOURCES = 200;
/** An approval repeats the path for each value under it. */
const MAX_PATH_LENGTH = 1000;
/** Of all passages together. The search holds the node's one thread. */
const MAX_CHARACTERS = 5_000_000;
/** Of objects, lists and JSON inside text, together. */
const MAX_DEPTH = 200;

function* leavesOf(value: unknown, path = ''): Generator<[path: string, value: Value]> {
  if (path.length > MAX_PATH_LENGTH) return;
  if (typeof value === 'number' || (typeof value === 'string' && value.trim())) yield [path, value];
  else if (typeof value === 'object' && value !== null) {
    for (const [key, inner] of Object.entries(value)) yield* leavesOf(inner, path ? `${path}.${key}` : key);
  }
}

/** Keys count too, since records are often keyed by id. One value per line, so that none runs into the next. */
function searchable(value: unknown, depth = 0): string {
  if (depth > MAX_DEPTH) return '';
  const deeper = (inner: unknown): string => searchable(inner, depth + 1);
  if (isObject(value)) return Object.entries(value).flat().map(deeper).join('\n');
  if (Array.isArray(value)) return value.map(deeper).join('\n');
  if (typeof value === 'number') return String(value);
  if (typeof value !== 'string') return '';
  const inner = parsedIfJson(value);
  return typeof inner === 'string' ? inner.toLowerCase() : deeper(inner);
}

interface Passage {
  source: Pick<Source, 'origin' | 'seq' | 'tool'>;
  text: string;
  /** What the tool was asked. A result that only echoes a value does not vouch for it. */
  asked?: string;
}

/** The customer's words first, then the rest. Within each, the order of the events. Each is made only when it is wanted. */
function* passagesOf(events: SessionEvent[], input: JsonObject): Generator<Passage> {
  for (const { type, data, seq } of events)
    if (type === 'message.user') yield { source: { origin: 'customer', seq }, text: data.text.toLowerCase() };
  // The client's claim, so it is trusted no more than the customer's words.
  yield { source: { origin: 'customer' }, text: searchable(input) };
  const asked = new Map(
    events.flatMap(({ type, data }) => (type === 'tool.started' ? [[data.callId, data.arguments]] : [])),
  );
  for (const { type, data, seq } of events) {
    if (type === 'message.operator') yield { source: { origin: 'operator', seq }, text: data.text.toLowerCase() };
    if (type === 'signal.received') yield { source: { origin: 'signal', seq }, text: searchable(data.data) };
    if (type === 'call.marked') yield { source: { origin: 'reviewer', seq }, text: searchable(data.output) };
    if (type !== 'tool.finished' || data.outcome !== 'ok') continue;
    const source = { origin: 'tool', seq, tool: data.tool } as const;
    yield { source, text: searchable(data.output), asked: searchable(asked.get(data.callId)) };
  }
}

/**
 * Where each string and number among the arguments appears in the conversation. No model is involved. A value that the
 * search does not reach comes from `nowhere`, which asks the most care of a reviewer.
 */
export function sourcesOf(args: JsonObject, events: SessionEvent[], input: JsonObject = {}): Source[] {
  const leaves = [...leavesOf(args)].slice(0, MAX_SOURCES);
  const finder = new ValueFinder(leaves.map(([, value]) => value));
  const missing = new Set(leaves.map(([, value]) => value));
  const sources = new Map<Value, Passage['source']>();
  let characters = 0;
  for (const { source, text, asked = '' } of passagesOf(events, input)) {
    characters += text.length + asked.length;
    if (missing.size === 0 || characters > MAX_CHARACTERS) break;
    const held = finder.wholeIn(text, missing);
    const echoed = held && finder.wholeIn(asked, held);
    if (!held || !echoed) break;
    for (const value of held) {
      if (echoed.has(value)) continue;
      sources.set(value, source);
      missing.delete(value);
    }
  }
  return leaves.map(([path, value]) => ({ path, value, ...(sources.get(value) ?? { origin: 'nowhere' }) }));
}
