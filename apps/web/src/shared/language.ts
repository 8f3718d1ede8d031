import { createContext, use } from 'react';
import { ClientError } from '@app/client';
import { compile, en, isMessageKey, type MessageKey, type Values } from '@app/messages';
import { asLabel, inWords, type SiteLook } from '@app/protocol';

export interface Language {
  /** Such as `en` or `pt-BR`. */
  tag: string;
  t: (key: MessageKey, values?: Values) => string;
  /** What to tell this reader of a failure. A plain `{ message }` is already in their words. */
  explain: (error: { message: string }) => string;
  agentName: (agent: string) => string;
  /** Undefined where this reader has no name for it. */
  toolName: (tool: string) => string | undefined;
  /** For a key of a tool's arguments or result. */
  fieldName: (key: string) => string;
}

function translator(tag: string, lines: Partial<Record<string, string>>): Language['t'] {
  const compiled = new Map<MessageKey, ReturnType<typeof compile>>();
  return (key, values) => {
    const message = compiled.get(key) ?? compile(lines[key] ?? en[key], tag);
    compiled.set(key, message);
    return String(message.format(values));
  };
}

const nameIn = (names: Record<string, string>, key: string): string | undefined =>
  Object.hasOwn(names, key) ? names[key] : undefined;

/** A customer is told of a failure by its code, and never reads the server's own words or a tool's own name. */
export function customerLanguage({ language, messages, names }: SiteLook): Language {
  const t = translator(language, messages);
  return {
    tag: language,
    t,
    explain(error) {
      if (!(error instanceof Error)) return error.message;
      const key = error instanceof ClientError ? `error.${error.code}` : '';
      return t(isMessageKey(key) ? key : 'error.internal');
    },
    agentName: (agent) => nameIn(names.agents, agent) ?? agent,
    toolName: (tool) => nameIn(names.tools, tool),
    fieldName: (key) => nameIn(names.fields, key) ?? asLabel(key),
  };
}

/** Staff read English, the server's own words, and the names in the code. */
export const LanguageContext = createContext<Language>({
  tag: 'en',
  t: translator('en', {}),
  explain: ({ message }) => message,
  agentName: (agent) => agent,
  toolName: (tool) => `“${inWords(tool)}”`,
  fieldName: asLabel,
});

export const useLanguage = (): Language => use(LanguageContext);
