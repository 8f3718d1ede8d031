import { Inject, Injectable } from '@nestjs/common';
import type { Request } from 'express';
import type { Socket } from 'socket.io';
import type { Settings } from '@app/config';
import { type Admission, OwnAuthenticator } from '@app/identity';
import { SETTINGS } from '../core.module.js';
import { cookieIn, requireOwnOrigin, requireOwnPage, SIGN_IN_COOKIE } from './cookies.js';

/** Says who is behind a request or a socket. */
@Injectable()
export class Callers {
  private readonly isBehindProxy: boolean;

  constructor(
    @Inject(SETTINGS) settings: Settings,
    private readonly own: OwnAuthenticator,
  ) {
    this.isBehindProxy = settings.auth.proxies > 0;
  }

  async ofRequest(request: Request): Promise<Admission> {
    const { authorization } = request.headers;
    // Not any scheme: a proxy in front may ask for Basic.
    if (authorization && /^Bearer\b/i.test(authorization))
      return this.own.identify({ token: authorization.slice('Bearer'.length).trim() });
    const signIn = cookieIn(request.headers, SIGN_IN_COOKIE);
    if (signIn && request.method !== 'GET' && request.method !== 'HEAD') this.ownPageOf(request);
    return this.own.identify({ signIn });
  }

  async ofHandshake({ auth, headers }: Socket['handshake']): Promise<Admission> {
    if (auth.token) return this.own.identify({ token: String(auth.token) });
    const signIn = cookieIn(headers, SIGN_IN_COOKIE);
    if (signIn) requireOwnOrigin(headers, this.isBehindProxy);
    return this.own.identify({ signIn });
  }

  /** The origin of a request that came from one of our pages. Refuses any other. */
  ownPageOf(request: Request): string {
    return requireOwnPage(request, this.isBehindProxy);
  }
}
