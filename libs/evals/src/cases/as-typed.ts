import { type Document, isAlias, isPair, isScalar, isSeq, Scalar, visit } from 'yaml';
import { ConfigError } from '@app/config';
import { replaceJsonTokens } from '@app/protocol';

/** A value in a case, with what stands around it. */
interface Typed {
  /** The keys that lead to it, joined by dots. */
  path: string;
  /** As it stands in the file. */
  written: string;
  /** The rest of its line. */
  after: string;
  isQuoted: boolean;
  list?: 'flow' | 'block';
  /** Whether it has other items beside it, which shows that its author knows how to write a list. */
  isOneOfSeveral: boolean;
}

const WORDS =
  /^(id|messages|user\.(id|name)|(history|recordings\.lines)\.text|expect\.(contains|excludes|matches|rubric))$/;
const PHRASES = /^expect\.(contains|excludes)$/;
const PATTERN_ARGUMENTS = /^(expect\.(calls|notCalls)|standIns)\.arguments\./;

/** `#1001` and `# 1001`, but not `# a remark`. */
const HASH_AS_TEXT = /^[ \t]*(#(?:[^\s#]| \d{3}| \d+\s*$).*)/;
const SEPARATOR =
  /(?<!\d),|,(?!\d)|[;|，、；]| \/ |\p{L}{4}\/\p{L}{4}|(?<=ed) or \S+ed\b|\S\s*\n\s*\S|^\S+( or \S+)+$|^[-•–]\p{L}|^[•–] /iu;
const WILDCARD = /^\/.+\/[a-z]*$|\.[*+]|\\[bdsw]|^[^*]*\p{L}\*$|\)\?|\p{L}\|\p{L}/u;

/** How YAML would read the value otherwise than its author may have meant it. */
function doubtAbout({ path, written, after, isQuoted, list, isOneOfSeveral }: Typed): string | undefined {
  if (isQuoted || path === 'id' || !(WORDS.test(path) || PATTERN_ARGUMENTS.test(path))) return undefined;
  const [, comment] = HASH_AS_TEXT.exec(after) ?? [];
  const isWholeArgument = PATTERN_ARGUMENTS.test(path) && /^(-?[\d.]+|true|false)$/.test(written);
  if (comment && !isWholeArgument)
    return `YAML reads "${comment.trim()}" as a comment. Put the whole text in quotes, or start a comment with "# " and a word`;
  if (PHRASES.test(path) && /^[“„‘«].*[”“’»]$/s.test(written))
    return `YAML takes the curly quotes of ${written} for a part of the text. Use straight ones`;
  if (PHRASES.test(path) && list === 'flow' && /\d$/.test(written) && /^,\d{2,3}(?!\d)/.test(after))
    return `YAML splits the number after ${written} at its comma. Put it in quotes, or put a space between two items`;
  // Read wrongly, `contains` would fail and be noticed. `excludes` would pass for ever.
  if (path !== 'expect.excludes') return undefined;
  const shown = JSON.stringify(written);
  if (WILDCARD.test(written))
    return `${shown} looks like a pattern, and only this very text would be looked for. List each text, as in [refunded, credited], or put it in quotes`;
  return !isOneOfSeveral && SEPARATOR.test(written)
    ? `${shown} could be one text or several. Write a list, as in [refunded, credited], or put the one text in quotes`
    : undefined;
}

function writtenIn(text: string, { type, range }: Scalar): string {
  const written = range ? text.slice(range[0], range[1]) : '';
  const isBlock = type === Scalar.BLOCK_FOLDED || type === Scalar.BLOCK_LITERAL;
  return (isBlock ? written.replace(/.*/, '') : written).trim();
}

/** `40.50` and `True` stay as they are, where they are words. As an argument, a number's text also matches the number. */
function keptAsText(path: string, { value, source }: Scalar): string | undefined {
  if (typeof value === 'string' || !source) return undefined;
  if (WORDS.test(path)) return value !== null || PHRASES.test(path) ? source : undefined;
  return PATTERN_ARGUMENTS.test(path) && Number.isFinite(value) && String(value) !== source ? source : undefined;
}

/** Makes a case's texts and checks mean what was typed, and refuses those that could mean two things. */
export function yamlAsTyped(document: Document, text: string, placeAt: (offset: number) => string): void {
  visit(document, (role, found, ancestors) => {
    const node = isAlias(found) ? found.resolve(document) : found;
    if (role === 'key' || !isScalar(node) || !node.range) return undefined;
    const keys = ancestors.flatMap((one) =>
      isPair(one) && isScalar(one.key) && typeof one.key.value !== 'symbol' ? [String(one.key.value)] : [],
    );
    const [path, parent] = [keys.join('.'), ancestors.at(-1)];
    const [start, end] = node.range;
    const lineEnd = text.indexOf('\n', end);
    const doubt = doubtAbout({
      path,
      written: writtenIn(text, node),
      after: node.type === Scalar.PLAIN || !node.type ? text.slice(end, lineEnd < 0 ? undefined : lineEnd) : '',
      isQuoted: node.type === Scalar.QUOTE_DOUBLE || node.type === Scalar.QUOTE_SINGLE,
      list: isSeq(parent) ? (parent.flow ? 'flow' : 'block') : undefined,
      isOneOfSeveral: isSeq(parent) && parent.items.length > 1,
    });
    if (doubt) throw new ConfigError(`${placeAt(start)}: ${path}: ${doubt}.`);
    const kept = keptAsText(path, node);
    if (kept === undefined) return undefined;
    // What an alias refers to may be wanted as a number where it stands.
    if (isAlias(found)) return new Scalar(kept);
    if (WORDS.test(path) || !node.anchor) node.value = kept;
    return undefined;
  });
}

const PHRASES_IN_JSON = /"(?:contains|excludes)"\s*:\s*(?:\[(?:"(?:[^"\\]|\\.)*"|[^\]"\n])*\]|[-+.\deE]+)/g;

/** In JSON, all that can be lost is how a number was written. */
export function jsonAsTyped(json: string): string {
  const quoted = (token: string): string =>
    token.startsWith('"') || String(Number(token)) === token ? token : `"${token}"`;
  return json.replace(PHRASES_IN_JSON, (check) => replaceJsonTokens(check, quoted));
}
