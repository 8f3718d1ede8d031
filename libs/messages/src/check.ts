import { isLiteralElement, isPoundElement, type MessageFormatElement } from '@formatjs/icu-messageformat-parser';
import { isArgumentElement } from '@formatjs/icu-messageformat-parser';
import { en, isMessageKey } from './catalogues/en.js';
import { compile } from './format.js';

/** Each placeholder, with a value of the kind that it takes. */
function samplesOf(elements: MessageFormatElement[]): [name: string, sample: string | number][] {
  return elements.flatMap((element) => {
    if (isLiteralElement(element) || isPoundElement(element)) return [];
    const inner = 'options' in element ? Object.values(element.options).flatMap(({ value }) => samplesOf(value)) : [];
    return [[element.value, isArgumentElement(element) ? 'text' : 2], ...inner];
  });
}

export function placeholdersOf(message: string): string[] {
  return [...new Set(samplesOf(compile(message, 'en').getAst()).map(([name]) => name))].sort();
}

/** Why a builder's line cannot be used, if it cannot. It may leave placeholders out. */
export function problemWith(key: string, message: string): string | undefined {
  if (!isMessageKey(key)) return 'is not the key of a line';
  const known = placeholdersOf(en[key]);
  try {
    const unknown = placeholdersOf(message).find((name) => !known.includes(name));
    if (unknown) return `has the placeholder {${unknown}}, but this line is given ${known.join(' and ') || 'none'}`;
    compile(message, 'en').format(Object.fromEntries(samplesOf(compile(en[key], 'en').getAst())));
    return undefined;
  } catch (error) {
    return `is not valid ICU MessageFormat (${error instanceof Error ? error.message : String(error)})`;
  }
}
