// Staff sign in at the company's identity provider, and customers come with the shop's own tokens.
import { defineConfig } from 'countersign';
import starter from '../starter/countersign.config.js';

export default defineConfig({
  ...starter,
  auth: {
    accounts: false,
    oidc: {
      issuer: 'https://id.shop.example',
      clientId: 'countersign',
      clientSecret: process.env.OIDC_CLIENT_SECRET,
      roles: { support: ['reviewer', 'operator'], finance: ['reviewer', 'finance'], it: ['admin'] },
    },
    customers: [{ issuer: 'https://shop.example', audience: 'support', jwksUrl: 'https://shop.example/jwks.json' }],
    allowedOrigins: ['https://shop.example'],
    proxies: 1,
  },
});
