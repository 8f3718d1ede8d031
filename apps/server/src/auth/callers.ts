import type { IncomingHttpHeaders } from 'node:http';
import { Injectable } from '@nestjs/common';
import type { Request } from 'express';
import type { Socket } from 'socket.io';
import { type Admission, AppAuthenticator, OwnAuthenticator, UnknownToken } from '@app/identity';
import { CSRF_HEADER, Refusal } from '@app/protocol';
import { cookieIn, SIGN_IN_COOKIE } from './cookies.js';
import { OwnPages } from './own-pages.js';

/** Says who is behind a request or a socket: one of ours, or a customer of the builder's app. */
@Injectable()
export class Callers {
  constructor(
    private readonly own: OwnAuthenticator,
    private readonly app: AppAuthenticator,
    private readonly pages: OwnPages,
  ) {}

  async ofRequest(request: Request): Promise<Admission> {
    const { headers, method } = request;
    const { authorization = '' } = headers;
    // Not any scheme: a proxy in front may ask for Basic.
    if (/^Bearer\b/i.test(authorization)) return this.ofToken(authorization.slice('Bearer'.length).trim(), headers);
    const isRead = method === 'GET' || method === 'HEAD';
    return this.ofCookie(headers, headers[CSRF_HEADER], () => isRead || this.pages.requirePage(request));
  }

  async ofHandshake({ auth, headers }: Socket['handshake']): Promise<Admission> {
    if (auth.token) return this.ofToken(String(auth.token), headers);
    return this.ofCookie(headers, auth.cookie, () => this.pages.requireOrigin(headers));
  }

  /** `wanted` is a `CookieOwner`, if the page names one. After `customer` it may have the id of the one whom it shows. */
  private async ofCookie(headers: IncomingHttpHeaders, wanted: unknown, requireOwn: () => unknown): Promise<Admission> {
    const signIn = cookieIn(headers, SIGN_IN_COOKIE);
    // First, so that another site does not learn who is signed in. A program that sent nothing is told to send a token.
    if (signIn || (this.app.isOn && headers.origin)) requireOwn();
    const [owner, shownId] = typeof wanted === 'string' ? wanted.split(' ') : [];
    const isCustomer = owner === 'customer' || (owner !== 'staff' && !signIn);
    const admission = await (isCustomer ? this.app : this.own).identify({ signIn, headers });
    requireOwn();
    if (owner === 'customer' && shownId && shownId !== encodeURIComponent(admission.user.id))
      throw new Refusal('unauthenticated', 'Someone else has signed in to this site, so nothing was sent.');
    return admission;
  }

  private async ofToken(token: string, headers: IncomingHttpHeaders): Promise<Admission> {
    try {
      return await this.own.identify({ token, headers });
    } catch (error) {
      if (!(error instanceof UnknownToken && this.app.isOn)) throw error;
    }
    // Another site can make up a token, and the browser would add the customer's cookie, or a proxy its own headers.
    const { host, origin } = headers;
    const isForeign = origin !== undefined && !this.pages.baseUrlOf(headers);
    return this.app.identify({
      token,
      headers: { ...(isForeign ? { host, origin } : headers), authorization: `Bearer ${token}` },
    });
  }
}
