import { createContext, use } from 'react';
import { ClientError } from '@app/client';
import { compile, en, isMessageKey, type MessageKey, type Values } from '@app/messages';

export interface Language {
  /** Such as `en` or `pt-BR`. */
  tag: string;
  t: (key: MessageKey, values?: Values) => string;
  /** What to tell this reader of a failure. A plain `{ message }` is already in their words. */
  explain: (error: { message: string }) => string;
  /** What the builder calls a key of a tool's arguments or result. */
  fields: ReadonlyMap<string, string>;
}

function translator(tag: string, lines: Partial<Record<string, string>>): Language['t'] {
  const compiled = new Map<MessageKey, ReturnType<typeof compile>>();
  return (key, values) => {
    const message = compiled.get(key) ?? compile(lines[key] ?? en[key], tag);
    compiled.set(key, message);
    return String(message.format(values));
  };
}

/** A customer is told of a failure by its code, and never in the server's own words. */
export function customerLanguage(tag: string, lines: Record<string, string>, fields: Record<string, string>): Language {
  const t = translator(tag, lines);
  const explain: Language['explain'] = (error) => {
    if (!(error instanceof Error)) return error.message;
    const key = error instanceof ClientError ? `error.${error.code}` : '';
    return t(isMessageKey(key) ? key : 'error.internal');
  };
  return { tag, t, explain, fields: new Map(Object.entries(fields)) };
}

/** Staff read English, and the server's own words. */
export const LanguageContext = createContext<Language>({
  tag: 'en',
  t: translator('en', {}),
  explain: ({ message }) => message,
  fields: new Map(),
});

export const useLanguage = (): Language => use(LanguageContext);
