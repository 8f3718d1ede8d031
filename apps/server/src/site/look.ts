import { ConfigError, type Settings, type SiteSettings, type Translated } from '@app/config';
import { CATALOGUES, compile, directionOf, en, type Launcher, type LauncherLines } from '@app/messages';
import { lineageOf, type MessageKey, nearestLanguage } from '@app/messages';
import type { SiteLook } from '@app/protocol';

function mapValues<From, To>(record: Record<string, From> = {}, map: (value: From) => To): Record<string, To> {
  return Object.fromEntries(Object.entries(record).map(([key, value]) => [key, map(value)]));
}

/** The `site` of the default agent, or of an entry on top of that. */
export class Look {
  private readonly site: SiteSettings;
  private readonly languages: string[];

  constructor(
    readonly entry: string | null,
    private readonly layers: SiteSettings[],
  ) {
    const given = layers.flatMap((layer) => Object.entries(layer)).filter(([, value]) => value !== undefined);
    this.site = Object.fromEntries(given);
    const known = [CATALOGUES, ...layers.map(({ messages }) => messages ?? {})].flatMap(Object.keys);
    this.languages = [...new Set(this.site.languages ?? known)];
    const missing = this.languages.find((tag) => !lineageOf(tag).some((ancestor) => known.includes(ancestor)));
    if (missing) {
      const place = entry === null ? 'site' : `entries.${entry}.site`;
      throw new ConfigError(`Fix the config: ${place}.languages: "${missing}" has no lines in ${place}.messages.`);
    }
  }

  /** Where the page must be allowed to load from, besides its own origin. */
  get origins(): { images: string[]; fonts: string[] } {
    const originOf = (url = ''): string[] => (/^http/i.test(url) ? [new URL(url).origin] : []);
    return { images: originOf(this.site.logo), fonts: originOf(this.site.font?.url) };
  }

  get launcher(): Launcher {
    const linesIn = (language: string): LauncherLines => {
      const lines = this.linesIn(language);
      const say = (key: MessageKey): string => String(compile(lines[key] ?? en[key], language).format());
      return {
        direction: directionOf(language),
        open: say('launcher.open'),
        close: say('launcher.close'),
        attention: say('launcher.attention'),
        loading: say('page.loading'),
      };
    };
    const lines = Object.fromEntries(this.languages.map((language) => [language, linesIn(language)]));
    return { entry: this.entry, colours: this.site.colours ?? null, lines };
  }

  /** In the nearest language on offer. */
  in(wanted: string[]): SiteLook {
    const [fallback = 'en'] = this.languages;
    const language = nearestLanguage(wanted, this.languages) ?? fallback;
    const say = (text: Translated): string => {
      if (typeof text === 'string') return text;
      const tags = Object.keys(text);
      return text[nearestLanguage([language, fallback], tags) ?? tags[0] ?? ''] ?? '';
    };
    const namesOf = (kind: 'agents' | 'tools' | 'fields'): Record<string, string> =>
      mapValues(Object.fromEntries(this.layers.flatMap(({ names }) => Object.entries(names?.[kind] ?? {}))), say);
    const { title = 'Countersign', notice, logo, colours, font, greeting, openers = [] } = this.site;
    return {
      title: say(title),
      notice: notice === undefined ? null : say(notice),
      logo: logo ?? null,
      colours: colours ?? null,
      font: font ?? null,
      greeting: greeting === undefined ? null : say(greeting),
      openers: openers.map(say),
      names: { agents: namesOf('agents'), tools: namesOf('tools'), fields: namesOf('fields') },
      language,
      direction: directionOf(language),
      messages: this.linesIn(language),
    };
  }

  /** Only those that differ from our English, which every page has. */
  private linesIn(language: string): Record<string, string> {
    const ancestry = lineageOf(language).toReversed();
    const ours = ancestry.map((tag) => CATALOGUES[tag]);
    const builders = (tag: string): (Record<string, string> | undefined)[] =>
      this.layers.map(({ messages }) => messages?.[tag]);
    const all = [...builders('en'), ...ours, ...ancestry.flatMap(builders)];
    const lines = new Map(all.flatMap((catalogue) => Object.entries(catalogue ?? {})));
    for (const [key, line] of Object.entries(en)) if (lines.get(key) === line) lines.delete(key);
    return Object.fromEntries(lines);
  }
}

/** The default's first. Throws if one offers a language that has no lines. */
export function looksOf({ site, entries }: Pick<Settings, 'site' | 'entries'>): Look[] {
  return [new Look(null, [site]), ...[...entries].map(([name, entry]) => new Look(name, [site, entry.site ?? {}]))];
}

/** An entry that the config no longer has gets the default look. */
export function lookFinder(settings: Settings): (entry: string | undefined, languages: string[]) => SiteLook {
  const [usual = new Look(null, [settings.site]), ...others] = looksOf(settings);
  return (entry, languages) => (others.find((look) => look.entry === entry) ?? usual).in(languages);
}
