import type { FileLimits } from '@app/protocol';
import { sizeInWords } from '../../shared/files/file-size.js';
import type { Language } from '../../shared/language.js';

/** Types whose last word is not what people call them. */
const OFFICE = [
  ['wordprocessingml', 'DOCX'],
  ['spreadsheetml', 'XLSX'],
  ['presentationml', 'PPTX'],
  ['opendocument.text', 'ODT'],
  ['opendocument.spreadsheet', 'ODS'],
] as const;

/** `image/jpeg` gives "JPEG". */
const nameOf = (type: string): string =>
  OFFICE.find(([part]) => type.includes(part))?.[1] ?? type.replace(/^.*[/.](x-)?/, '').toUpperCase();

export function limitsInWords({ types, maxSize }: FileLimits, { t, tag }: Language): string {
  const names = new Intl.ListFormat(tag, { type: 'disjunction' }).format(new Set(types.map(nameOf)));
  return t('file.limits', { types: names, size: sizeInWords(maxSize, tag) });
}
