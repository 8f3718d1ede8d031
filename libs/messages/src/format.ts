import { IntlMessageFormat } from 'intl-messageformat';

export type Values = Record<string, string | number>;

/** Throws if the message is broken. Angle brackets are text, since no line is ever shown as HTML. */
export function compile(message: string, language: string): IntlMessageFormat {
  return new IntlMessageFormat(message, language, undefined, { ignoreTag: true });
}
