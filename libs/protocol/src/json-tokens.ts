/** Where the string that opens at `start` ends, just past its closing quote. */
function endOfString(json: string, start: number): number {
  let at = start + 1;
  while (at < json.length && json[at] !== '"') at += json[at] === '\\' ? 2 : 1;
  return at + 1;
}

/**
 * Rewrites each string, with its quotes, and each number in valid JSON. A pattern for a whole string would overflow the
 * stack of the regular expression engine on one that has millions of escapes.
 */
export function replaceJsonTokens(json: string, replace: (token: string) => string): string {
  const quoteOrNumber = /"|-?\d[\d.eE+-]*/g;
  let [result, copied] = ['', 0];
  for (let found = quoteOrNumber.exec(json); found; found = quoteOrNumber.exec(json)) {
    if (found[0] === '"') quoteOrNumber.lastIndex = endOfString(json, found.index);
    const token = json.slice(found.index, quoteOrNumber.lastIndex);
    const replaced = replace(token);
    if (replaced === token) continue;
    result += json.slice(copied, found.index) + replaced;
    copied = found.index + token.length;
  }
  return result + json.slice(copied);
}
