import { z } from 'zod';
import { type MessageKey, problemWith } from '@app/messages';

/** One text for everybody, or one for each language, such as `{ en: 'Returns', de: 'Rückgaben' }`. */
export type Translated = string | Record<string, string>;

/** How the chat looks. An entry's `site` replaces the keys that it gives, and adds to `names` and `messages`. */
export interface SiteConfig {
  /** Shown at the top of the chat and the console. */
  title?: Translated;
  notice?: Translated;
  /** An `https:` or `data:` URL, or a path from the root of the chat's own origin. */
  logo?: string;
  /** `#rgb` or `#rrggbb`. `darkBrand` takes the place of `brand` in the dark theme. */
  colours?: { brand: string; darkBrand?: string };
  /** `url` is a font file. Without one, the family must be on the customer's device. */
  font?: { family: string; url?: string };
  /** The heading of a new conversation. */
  greeting?: Translated;
  /** First messages that a customer can send with one press. */
  openers?: Translated[];
  /** What customers read in the place of a name in your code. `fields` are keys of arguments and of shown results. */
  names?: Partial<Record<'agents' | 'tools' | 'fields', Record<string, Translated>>>;
  /** Those on offer. The first is for a customer whose own is not among them. Default: all, with English first. */
  languages?: string[];
  /** Lines in ICU MessageFormat, by language. They replace ours, or add a language. */
  messages?: Record<string, Partial<Record<MessageKey, string>>>;
}

function isLanguageTag(tag: string): boolean {
  try {
    return Intl.getCanonicalLocales(tag)[0] === tag && /^[a-z]{2,3}(-|$)/.test(tag);
  } catch {
    return false;
  }
}

const TAG_ERROR = 'must be a language tag such as de or pt-BR';

/** Not a schema for the record's keys, whose own message zod would leave out. */
const byLanguage = <Value extends z.ZodType>(value: Value) =>
  z.record(z.string(), value).superRefine((record, context) => {
    for (const tag of Object.keys(record))
      if (!isLanguageTag(tag)) context.addIssue({ code: 'custom', path: [tag], message: TAG_ERROR });
  });

const translated = z.union(
  [z.string(), byLanguage(z.string()).refine((texts) => Object.keys(texts).length > 0, 'must have a text')],
  'must be a text, or an object with a text for each language',
);

const lines = z.record(z.string(), z.string()).superRefine((given, context) => {
  for (const [key, line] of Object.entries(given)) {
    const message = problemWith(key, line);
    if (message) context.addIssue({ code: 'custom', path: [key], message });
  }
});

const colour = z.string().regex(/^#([\da-f]{3}){1,2}$/i, 'must be a colour such as #0b6e4f');

/** Its origin goes into a content security policy, so the host may hold nothing that means something there. */
const isWebAddress = (url: string): boolean => /^https?:\/\/[a-z\d.-]+(:\d+)?\//i.test(url) && URL.canParse(url);
const isPath = (url: string): boolean => /^\/[^/\\\s]/.test(url);

const logo = z
  .string()
  .refine(
    (url) => isWebAddress(url) || isPath(url) || url.startsWith('data:image/'),
    'must be the URL of an image, or a path that starts with /',
  );
const fontFile = z
  .string()
  .refine((url) => isWebAddress(url) || isPath(url), 'must be the URL of a font file, or a path that starts with /');

const names = z.record(z.string(), translated).optional();

export const siteSettingsSchema = z.strictObject({
  title: translated.optional(),
  notice: translated.optional(),
  logo: logo.optional(),
  colours: z.strictObject({ brand: colour, darkBrand: colour.optional() }).optional(),
  font: z
    .strictObject({
      family: z.string().regex(/^[\p{L}\p{N} ._-]+$/u, 'must be the name of one family, such as Georgia'),
      url: fontFile.optional(),
    })
    .optional(),
  greeting: translated.optional(),
  openers: z.array(translated).max(8).optional(),
  names: z.strictObject({ agents: names, tools: names, fields: names }).optional(),
  languages: z.array(z.string().refine(isLanguageTag, TAG_ERROR)).min(1).optional(),
  messages: byLanguage(lines).optional(),
});

export type SiteSettings = z.output<typeof siteSettingsSchema>;
