import { z } from 'zod';
import { fileLimitsSchema } from './file.js';
import { nameSchema } from './json.js';

const texts = z.record(z.string(), z.string());

/** The builder's look, in one language. */
const siteLookSchema = z.object({
  title: z.string(),
  notice: z.string().nullable(),
  logo: z.string().nullable().describe('A URL.'),
  colours: z.object({ brand: z.string(), darkBrand: z.string().optional() }).nullable(),
  font: z.object({ family: z.string(), url: z.string().optional() }).nullable(),
  greeting: z.string().nullable(),
  openers: z.array(z.string()).describe('First messages to suggest.'),
  names: z
    .object({ agents: texts, tools: texts, fields: texts })
    .describe('What customers read for names in the code.'),
  language: z.string().describe('The nearest on offer to those that were asked for.'),
  direction: z.enum(['ltr', 'rtl']),
  messages: texts.describe('The lines, in ICU MessageFormat, that differ from the built-in English.'),
});
export type SiteLook = z.infer<typeof siteLookSchema>;

/** What the pages show before anyone has signed in. */
export const siteSchema = siteLookSchema
  .extend({
    remembers: z.boolean().describe('Whether long-term memory is on.'),
    learns: z.boolean().describe('Whether learning is on.'),
    sendsMail: z.boolean().describe('Whether mail is set up.'),
    pricing: z.object({
      currency: z.string().describe('The ISO 4217 code of every cost.'),
      isAnyFree: z
        .boolean()
        .describe("Whether a model's price is 0. If none is, a cost of 0 means that no price was set."),
    }),
    attachments: fileLimitsSchema.nullable().describe('Null while customers cannot send files.'),
    signIn: z.object({
      accounts: z.boolean(),
      resets: z.boolean().describe('Whether staff can ask for a mail that sets a new password.'),
      oidc: z.string().nullable().describe("The label for the identity provider's button."),
      guests: z.boolean(),
      customers: z.boolean().describe("Whether the builder's app checks its customers' own sign-in."),
    }),
  })
  .meta({ id: 'Site' });
export type Site = z.infer<typeof siteSchema>;

export const siteQuerySchema = z.object({
  entry: nameSchema.optional().describe('Whose look to give.'),
  language: nameSchema.optional().describe('Language tags with commas between them, the most wanted first.'),
});
export type SiteQuery = z.infer<typeof siteQuerySchema>;
