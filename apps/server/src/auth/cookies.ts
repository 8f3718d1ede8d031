import type { IncomingHttpHeaders } from 'node:http';
import { parseCookie } from 'cookie';
import type { Response } from 'express';

export const SIGN_IN_COOKIE = 'countersign_sign_in';
export const OIDC_COOKIE = 'countersign_oidc';

export function cookieIn(headers: IncomingHttpHeaders, name: string): string | undefined {
  return parseCookie(headers.cookie ?? '')[name];
}

/** Without a value, clears it. It goes only to pages under `baseUrl`, which also says if they are on TLS. */
export function setCookie(response: Response, baseUrl: string, name: string, value = '', expiresAt = 0): void {
  const { protocol, pathname: path } = new URL(baseUrl);
  const secure = protocol === 'https:';
  response.cookie(name, value, { httpOnly: true, sameSite: 'strict', secure, path, expires: new Date(expiresAt) });
}
