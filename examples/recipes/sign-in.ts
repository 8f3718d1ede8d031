// #region token
import { SignJWT } from 'jose';
// #endregion
import { defineConfig } from 'countersign';
import desk from './desk.config.js';

declare function customerOf(
  cookie: string | undefined,
): Promise<{ id: number; name: string; email: string } | undefined>;

export const byCookie = defineConfig({
  ...desk,
  // #region verify
  auth: { customers: [{ issuer: 'shop', verify: ({ headers }) => customerOf(headers.cookie) }] },
  // #endregion
});

const secret = process.env.SHOP_CHAT_SECRET ?? '';

export const byToken = defineConfig({
  ...desk,
  // #region issuer
  auth: {
    customers: [{ issuer: 'https://shop.example', audience: 'support', secret }],
    allowedOrigins: ['https://shop.example'],
  },
  // #endregion
});

// #region token
export function chatToken({ id, name, email }: { id: string; name: string; email: string }): Promise<string> {
  return new SignJWT({ sub: id, name, email, iss: 'https://shop.example', aud: 'support' })
    .setProtectedHeader({ alg: 'HS256' })
    .setExpirationTime('1h')
    .sign(new TextEncoder().encode(secret));
}
// #endregion
