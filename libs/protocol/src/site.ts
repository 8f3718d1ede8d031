import { z } from 'zod';
import { fileLimitsSchema } from './file.js';
import { nameSchema } from './json.js';

/** What the pages show before anyone has signed in. */
export const siteSchema = z
  .object({
    title: z.string(),
    notice: z.string().nullable(),
    remembers: z.boolean().describe('Whether long-term memory is on.'),
    learns: z.boolean().describe('Whether learning is on.'),
    attachments: fileLimitsSchema.nullable().describe('Null while customers cannot send files.'),
    signIn: z.object({
      accounts: z.boolean(),
      oidc: z.string().nullable().describe("The label for the identity provider's button."),
      guests: z.boolean(),
      customers: z.boolean().describe("Whether the builder's app checks its customers' own sign-in."),
    }),
  })
  .meta({ id: 'Site' });
export type Site = z.infer<typeof siteSchema>;

export const siteQuerySchema = z.object({ entry: nameSchema.optional().describe('Whose look to give.') });
export type SiteQuery = z.infer<typeof siteQuerySchema>;
