import { Injectable } from '@nestjs/common';
import type { Request } from 'express';
import { decodeJwt } from 'jose';
import type { Socket } from 'socket.io';
import { Engine, type Identity } from '@app/engine';
import { unauthenticated } from './claims.js';
import { cookieIn, requireOwnOrigin, requireOwnPage, SIGN_IN_COOKIE } from './cookies.js';
import { customerVerifiers, type Verifier } from './customer-issuers.js';
import { GUEST_ISSUER, Tokens } from './tokens.js';

/** `recheck` is set where the credential can be taken away before it expires. */
export type Admission = Identity & { recheck?: () => Promise<Identity> };

/** It only chooses who checks the token. */
function claimedIssuer(token: string): string {
  try {
    return decodeJwt(token).iss ?? '';
  } catch {
    throw unauthenticated('The token is not valid.');
  }
}

async function revocable(recheck: () => Promise<Identity>): Promise<Admission> {
  return { ...(await recheck()), recheck };
}

/** Turns a token, a key or a cookie into one kind of identity. Where there is a token, a cookie is not looked at. */
@Injectable()
export class Authenticator {
  private readonly verifiers: Map<string, Verifier>;
  private readonly isBehindProxy: boolean;

  constructor(
    private readonly engine: Engine,
    private readonly tokens: Tokens,
  ) {
    const { customers, guests, proxies } = engine.settings.auth;
    this.verifiers = customerVerifiers(customers, engine.log);
    if (guests) this.verifiers.set(GUEST_ISSUER, (token) => tokens.verifyGuest(token));
    this.isBehindProxy = proxies > 0;
  }

  async ofRequest(request: Request): Promise<Admission> {
    const { authorization } = request.headers;
    // Not any scheme: a proxy in front may ask for Basic.
    if (authorization && /^Bearer\b/i.test(authorization))
      return this.ofToken(authorization.slice('Bearer'.length).trim());
    const secret = cookieIn(request.headers, SIGN_IN_COOKIE);
    if (secret && request.method !== 'GET' && request.method !== 'HEAD') this.ownPageOf(request);
    return this.ofCookie(secret);
  }

  async ofHandshake({ auth, headers }: Socket['handshake']): Promise<Admission> {
    if (auth.token) return this.ofToken(String(auth.token));
    const secret = cookieIn(headers, SIGN_IN_COOKIE);
    if (secret) requireOwnOrigin(headers, this.isBehindProxy);
    return this.ofCookie(secret);
  }

  /** The origin of a request that came from one of our pages. Refuses any other. */
  ownPageOf(request: Request): string {
    return requireOwnPage(request, this.isBehindProxy);
  }

  private ofCookie(secret: string | undefined): Promise<Admission> {
    if (!secret) throw unauthenticated('Send a token, or sign in.');
    return revocable(() => this.engine.signIns.identify(secret));
  }

  private ofToken(token: string): Promise<Admission> {
    const { keys } = this.engine;
    if (keys.looksLikeKey(token)) return revocable(() => keys.identify(token));
    return this.verifiers.get(claimedIssuer(token))?.(token) ?? this.tokens.verify(token);
  }
}
