import type { IncomingHttpHeaders } from 'node:http';
import { parseCookie } from 'cookie';
import type { Request, Response } from 'express';
import { CSRF_HEADER, Refusal } from '@app/protocol';

export const SIGN_IN_COOKIE = 'countersign_sign_in';
export const OIDC_COOKIE = 'countersign_oidc';

export function cookieIn(headers: IncomingHttpHeaders, name: string): string | undefined {
  return parseCookie(headers.cookie ?? '')[name];
}

/** Without a value, clears it. Only for a request whose origin has been checked, which is what says if it is on TLS. */
export function setCookie(response: Response, name: string, value = '', expiresAt = 0): void {
  const secure = response.req.headers.origin?.startsWith('https:');
  response.cookie(name, value, { httpOnly: true, sameSite: 'strict', secure, path: '/', expires: new Date(expiresAt) });
}

/** SameSite lets a cookie go to a page on a sibling domain or another port, so the origin is checked too. */
export function requireOwnOrigin(headers: IncomingHttpHeaders, isBehindProxy: boolean): string {
  const forwarded = isBehindProxy ? [headers['x-forwarded-host']].flat()[0]?.split(',')[0]?.trim() : undefined;
  const { origin = '' } = headers;
  if (URL.canParse(origin) && new URL(origin).host === (forwarded ?? headers.host)) return origin;
  throw new Refusal(
    'forbidden',
    "A cookie works only from this server's own pages. Other programs send a key or a token.",
  );
}

export function requireOwnPage({ headers }: Request, isBehindProxy: boolean): string {
  if (!headers[CSRF_HEADER])
    throw new Refusal('forbidden', `A request that uses a cookie needs the ${CSRF_HEADER} header.`);
  return requireOwnOrigin(headers, isBehindProxy);
}
