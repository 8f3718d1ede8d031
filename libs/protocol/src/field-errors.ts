import { z } from 'zod';

export const fieldErrorSchema = z.object({
  field: z.string().describe('A path with dots, such as `arguments.items.0.amount`.'),
  message: z.string().describe('A sentence to show beside that field.'),
});
export type FieldError = z.infer<typeof fieldErrorSchema>;

/** What a validator says of one value. All but `path` and `message` are zod's, and may be missing. */
export interface Issue {
  path: readonly unknown[];
  message: string;
  code?: unknown;
  origin?: unknown;
  minimum?: unknown;
  maximum?: unknown;
  inclusive?: unknown;
  expected?: unknown;
  format?: unknown;
  values?: unknown;
}

/** How zod's own messages begin. Any other is the builder's, who knows better. */
const STOCK = /^(Too (big|small): |Invalid (input|option|string|email|URL|UUID|ISO)\b)/;

const UNITS: Record<string, string> = { string: 'character', array: 'item', set: 'item' };
const TYPES: Record<string, string> = { string: 'text', number: 'a number', int: 'a whole number', array: 'a list' };
const FORMATS: Record<string, string> = {
  email: 'an email address, such as ana@example.com',
  url: 'a web address, such as https://example.com',
  date: 'a date, such as 2026-03-31',
  datetime: 'a date and time, such as 2026-03-31T14:30:00Z',
};

export function asSentence(words: string): string {
  const trimmed = words.trim();
  const whole = /^(must|is) /.test(trimmed) ? `This ${trimmed}` : trimmed.charAt(0).toUpperCase() + trimmed.slice(1);
  return /[.!?。]$/.test(whole) ? whole : `${whole}.`;
}

function boundOf({ origin, inclusive }: Issue, limit: unknown, [within, beyond]: [string, string]): string {
  const unit = UNITS[String(origin)];
  if (unit) return `must have ${within} ${String(limit)} ${unit}${limit === 1 ? '' : 's'}`;
  return `must be ${inclusive === false ? beyond : within} ${String(limit)}`;
}

function plainWordsFor(issue: Issue): string | undefined {
  const { code, origin, message, expected, format, values } = issue;
  if (origin === 'date') return undefined;
  if (code === 'too_big') return boundOf(issue, issue.maximum, ['at most', 'less than']);
  if (code === 'too_small') return boundOf(issue, issue.minimum, ['at least', 'more than']);
  if (code === 'invalid_value' && Array.isArray(values)) return `must be one of these: ${values.join(', ')}`;
  if (code === 'invalid_type' && message.endsWith('received undefined')) return 'is needed';
  const wanted = code === 'invalid_type' ? TYPES[String(expected)] : FORMATS[String(format)];
  return wanted && `must be ${wanted}`;
}

export function fieldErrorOf(issue: Issue): FieldError {
  const plain = STOCK.test(issue.message) ? plainWordsFor(issue) : undefined;
  return { field: issue.path.join('.'), message: asSentence(plain ?? issue.message.replace(/^Invalid string: /, '')) };
}
