import { z } from 'zod';
import { nameSchema } from '@app/protocol';
import type { CustomerVerifier } from './auth.js';

const MIN_SECRET_LENGTH = 32;

/** Keys and tokens come from such a URL, so anyone who can change its traffic could sign in as anyone. */
const trustedUrl = z
  .url({ protocol: /^https?$/, error: 'must be an https URL' })
  .refine(
    (url) => /^(https:|http:\/\/(localhost|127\.0\.0\.1|\[::1\])(:\d+)?(\/|$))/.test(url),
    'must be https, unless it is on loopback',
  );

const origin = z
  .string()
  .refine(
    (text) => URL.canParse(text) && new URL(text).origin === text,
    'must be an origin such as https://shop.example, with no path',
  );

const customerIssuer = z
  .strictObject({
    issuer: nameSchema,
    audience: nameSchema.optional(),
    secret: z.string().min(MIN_SECRET_LENGTH).optional(),
    jwksUrl: trustedUrl.optional(),
    verify: z
      .custom<CustomerVerifier['verify']>((value) => typeof value === 'function', 'must be a function')
      .optional(),
    idPrefix: z.string().max(32).default(''),
  })
  .superRefine(({ audience, secret, jwksUrl, verify }, context) => {
    if ([secret, jwksUrl, verify].filter(Boolean).length !== 1)
      context.addIssue('needs either `secret` or `jwksUrl`, or `verify` alone');
    else if (!audience === !verify)
      context.addIssue({
        code: 'custom',
        path: ['audience'],
        message: verify ? 'is for `verify` to check' : 'is needed',
      });
  });

const customers = z.array(customerIssuer).superRefine((all, context) => {
  const pairs = all.flatMap((one) => all.filter((other) => other !== one).map((other) => [one, other] as const));
  if (pairs.some(([one, other]) => one.issuer === other.issuer)) context.addIssue('has two entries with one issuer');
  else if (pairs.some(([one, other]) => one.idPrefix.startsWith(other.idPrefix))) {
    context.addIssue('has several issuers, so each needs an idPrefix that does not start with that of another');
  }
});

export const authSchema = z.strictObject({
  accounts: z.boolean().default(true),
  oidc: z
    .strictObject({
      issuer: trustedUrl,
      clientId: nameSchema,
      clientSecret: z.string().min(1).optional(),
      roles: z.record(z.string(), z.array(nameSchema)).transform((record) => new Map(Object.entries(record))),
      groupsClaim: nameSchema.default('groups'),
      scope: z.string().optional(),
      label: nameSchema.default('single sign-on'),
    })
    .optional(),
  customers: customers.default([]),
  guests: z.boolean().default(false),
  allowedOrigins: z.array(origin).default([]),
  proxies: z.int().min(0).default(0),
});
