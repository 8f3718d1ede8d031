import { z } from 'zod';
import { userSchema } from '../identity.js';
import { objectSchema } from '../json.js';
import { siteQuerySchema, siteSchema } from '../site.js';
import type { RouteTable } from './spec.js';

const healthSchema = z.object({ ok: z.literal(true) });
export type Health = z.infer<typeof healthSchema>;

export const SITE_ROUTES = {
  'GET /v1/site': {
    id: 'Site_site',
    summary: 'The look, the words and the ways to sign in that the pages show',
    who: 'public',
    query: siteQuerySchema,
    reply: siteSchema,
  },
  'GET /v1/me': {
    id: 'Site_me',
    summary: 'Who the token says the caller is',
    who: 'anyone with a token',
    reply: userSchema,
  },
  'GET /openapi.json': { id: 'Site_openApi', summary: 'This description', who: 'public', reply: objectSchema },
  'GET /healthz': { id: 'Health_health', summary: 'Whether the process lives', who: 'public', reply: healthSchema },
  'GET /readyz': { id: 'Health_ready', summary: 'Whether this node can serve', who: 'public', reply: healthSchema },
  'GET /metrics': {
    id: 'Metrics_read',
    summary: "Read this node's metrics, for Prometheus",
    who: 'operators, and the role `metrics`',
    reply: ['text/plain'],
  },
} satisfies RouteTable;
