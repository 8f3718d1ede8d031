/** `lookup_order` and `lookupOrder` both give "lookup order". */
export function inWords(name: string): string {
  return name
    .replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2')
    .replace(/[_-]+/g, ' ')
    .toLowerCase();
}

export function asLabel(name: string): string {
  return inWords(name).replace(/^./u, (first) => first.toUpperCase());
}

export function listOf(items: string[], type: Intl.ListFormatType = 'conjunction'): string {
  return new Intl.ListFormat('en', { type }).format(items);
}
