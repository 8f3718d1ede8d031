import { Controller, Req, Res } from '@nestjs/common';
import type { Request, Response } from 'express';
import { Engine, type SignedIn } from '@app/engine';
import type { Acceptance, Guest, OidcFinish, OidcStart, SignIn, User } from '@app/protocol';
import {
  acceptanceSchema,
  guestSchema,
  oidcFinishSchema,
  oidcStartSchema,
  Refusal,
  signInSchema,
  userSchema,
} from '@app/protocol';
import { Authenticator } from '../auth/authenticator.js';
import { cookieIn, OIDC_COOKIE, setCookie, SIGN_IN_COOKIE } from '../auth/cookies.js';
import { Oidc } from '../auth/oidc.js';
import { Tokens } from '../auth/tokens.js';
import { Endpoint, Input } from '../http/endpoint.js';

const who = 'public';
const passthrough = { passthrough: true };

function remember(response: Response, { secret, expiresAt, user }: SignedIn): User {
  setCookie(response, SIGN_IN_COOKIE, secret, expiresAt);
  return user;
}

@Controller()
export class AuthController {
  constructor(
    private readonly engine: Engine,
    private readonly authenticator: Authenticator,
    private readonly oidc: Oidc,
    private readonly tokens: Tokens,
  ) {}

  @Endpoint({
    route: 'POST /v1/auth/sign-in',
    summary: "Sign in with a password, from the server's own pages",
    who,
    body: signInSchema,
    reply: userSchema,
  })
  async signIn(@Input() body: SignIn, @Res(passthrough) response: Response): Promise<User> {
    await this.admit(response.req);
    return remember(response, await this.engine.signIns.withPassword(body));
  }

  @Endpoint({
    route: 'POST /v1/auth/accept',
    summary: "Use an invitation or the first admin's link, and sign in",
    who,
    body: acceptanceSchema,
    reply: userSchema,
  })
  async accept(@Input() body: Acceptance, @Res(passthrough) response: Response): Promise<User> {
    await this.admit(response.req);
    return remember(response, await this.engine.signIns.withLink(body));
  }

  @Endpoint({
    route: 'POST /v1/auth/oidc/start',
    summary: 'Begin a sign-in at the identity provider',
    who,
    reply: oidcStartSchema,
  })
  async startOidc(@Res(passthrough) response: Response): Promise<OidcStart> {
    const { url, flow, expiresAt } = await this.oidc.start(this.authenticator.ownPageOf(response.req));
    setCookie(response, OIDC_COOKIE, flow, expiresAt);
    return { url };
  }

  @Endpoint({
    route: 'POST /v1/auth/oidc/finish',
    summary: 'Finish a sign-in at the identity provider',
    who,
    body: oidcFinishSchema,
    reply: userSchema,
  })
  async finishOidc(@Input() { query }: OidcFinish, @Res(passthrough) response: Response): Promise<User> {
    await this.admit(response.req);
    setCookie(response, OIDC_COOKIE);
    const person = await this.oidc.finish(cookieIn(response.req.headers, OIDC_COOKIE), query);
    return remember(response, await this.engine.signIns.fromProvider(person));
  }

  @Endpoint({ route: 'POST /v1/auth/sign-out', summary: "End the cookie's sign-in", who, status: 204 })
  async signOut(@Res(passthrough) response: Response): Promise<void> {
    this.authenticator.ownPageOf(response.req);
    await this.engine.signIns.signOut(cookieIn(response.req.headers, SIGN_IN_COOKIE) ?? '');
    setCookie(response, SIGN_IN_COOKIE);
  }

  @Endpoint({
    route: 'POST /v1/auth/guest',
    summary: 'Get a token for a new guest, where the config allows guests',
    who,
    status: 201,
    reply: guestSchema,
  })
  async guest(@Req() request: Request): Promise<Guest> {
    if (!this.engine.settings.auth.guests)
      throw new Refusal('forbidden', 'Guests are off: see auth.guests in the config.');
    await this.engine.signIns.admitStranger('guest', request.ip ?? '');
    return this.tokens.newGuest();
  }

  private admit(request: Request): Promise<void> {
    this.authenticator.ownPageOf(request);
    return this.engine.signIns.admitStranger('staff', request.ip ?? '');
  }
}
