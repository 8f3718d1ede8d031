import { Agent } from '@openai/agents';
import { expect, it } from 'vitest';
import { parseSettings } from '@app/config';
import example from '../../../../examples/look/countersign.config.js';
import { looksOf } from './look.js';

const agent = new Agent({ name: 'Desk' });
const looks = (site: object, entries = {}) => looksOf(parseSettings({ agent, site, entries }));

it.each([
  [{ messages: { de: { 'composer.sned': 'Los' } } }, 'site.messages.de["composer.sned"]: is not the key of a line'],
  [{ messages: { de: { 'chat.handoff': 'Von {from' } } }, '["chat.handoff"]: is not valid ICU MessageFormat'],
  [{ messages: { de: { 'chat.handoff': '{from, date}' } } }, '["chat.handoff"]: is not valid ICU MessageFormat'],
  [{ messages: { de: { 'chat.handoff': 'An {agent}' } } }, 'placeholder {agent}, but this line is given from and to'],
  [{ messages: { German: {} } }, 'site.messages.German: must be a language tag'],
  [{ greeting: { pt_BR: 'Olá' } }, 'site.greeting.pt_BR: must be a language tag'],
  [{ languages: ['en', 'sv'] }, 'site.languages: "sv" has no lines in site.messages'],
  [{ colours: { brand: 'green' } }, 'site.colours.brand: must be a colour'],
  [{ logo: 'https://cdn.example;script-src/logo.png' }, 'site.logo: must be the URL of an image'],
  [{ logo: '//cdn.example/logo.png' }, 'site.logo: must be the URL of an image'],
  [{ font: { family: 'Georgia, serif' } }, 'site.font.family: must be the name of one family'],
])('refuses to start with the site %j', (site, cause) => {
  expect(() => looks(site)).toThrow(cause);
});

it("starts with the docs' example, which adds a language", () => {
  const [look] = looksOf(parseSettings(example));
  expect(look.in(['nl-BE'])).toMatchObject({ language: 'nl', messages: { 'composer.send': 'Versturen' } });
});

it("offers only the builder's languages, and the first of them to everyone else", () => {
  const [look] = looks({ languages: ['de', 'en'], title: { en: 'Help', de: 'Hilfe' } });
  expect(look.in(['ja'])).toMatchObject({ language: 'de', title: 'Hilfe' });
  expect(look.in(['ja', 'en-GB'])).toMatchObject({ language: 'en', title: 'Help' });
});

it("fills a regional language in from its parent, and an entry's lines from the site's", () => {
  const [, entry] = looks(
    { messages: { es: { 'rating.skip': 'Saltar' }, 'es-MX': { 'rating.add': 'Agregar' } } },
    { outlet: { agent, site: { messages: { es: { 'launcher.open': "Pregunta '{'aquí'}'" } } } } },
  );
  const { messages } = entry.in(['es-MX']);
  expect(messages).toMatchObject({ 'rating.skip': 'Saltar', 'rating.add': 'Agregar', 'composer.send': 'Enviar' });
  expect(entry.launcher.lines['es-MX'].open).toBe('Pregunta {aquí}');
});
