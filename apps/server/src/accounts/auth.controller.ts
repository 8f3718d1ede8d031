import { Controller, Inject, Req, Res } from '@nestjs/common';
import type { Request, Response } from 'express';
import type { Settings } from '@app/config';
import { Oidc, type SignedIn, SignInService, Tokens } from '@app/identity';
import type { Acceptance, Guest, Invitee, Link, OidcFinish, OidcStart, Reset, SignIn, User } from '@app/protocol';
import { Refusal } from '@app/protocol';
import { cookieIn, OIDC_COOKIE, setCookie, SIGN_IN_COOKIE } from '../auth/cookies.js';
import { OwnPages } from '../auth/own-pages.js';
import { SETTINGS } from '../core.module.js';
import { Endpoint, Input } from '../http/endpoint.js';

const passthrough = { passthrough: true };

function remember(response: Response, baseUrl: string, { secret, expiresAt, user }: SignedIn): User {
  setCookie(response, baseUrl, SIGN_IN_COOKIE, secret, expiresAt);
  return user;
}

@Controller()
export class AuthController {
  constructor(
    private readonly signIns: SignInService,
    @Inject(SETTINGS) private readonly settings: Settings,
    private readonly pages: OwnPages,
    private readonly oidc: Oidc,
    private readonly tokens: Tokens,
  ) {}

  @Endpoint('POST /v1/auth/sign-in')
  async signIn(@Input() body: SignIn, @Res(passthrough) response: Response): Promise<User> {
    const baseUrl = await this.admit(response.req);
    return remember(response, baseUrl, await this.signIns.withPassword(body));
  }

  @Endpoint('POST /v1/auth/invitation')
  async invitation(@Input() body: Link, @Req() request: Request): Promise<Invitee> {
    await this.admit(request);
    return this.signIns.inviteeOf(body);
  }

  @Endpoint('POST /v1/auth/accept')
  async accept(@Input() body: Acceptance, @Res(passthrough) response: Response): Promise<User> {
    const baseUrl = await this.admit(response.req);
    return remember(response, baseUrl, await this.signIns.withLink(body));
  }

  @Endpoint('POST /v1/auth/reset')
  async reset(@Input() body: Reset, @Req() request: Request): Promise<void> {
    await this.admit(request);
    await this.signIns.askForReset(body);
  }

  @Endpoint('POST /v1/auth/oidc/start')
  async startOidc(@Res(passthrough) response: Response): Promise<OidcStart> {
    const baseUrl = this.pages.requirePage(response.req);
    const { url, flow, expiresAt } = await this.oidc.start(baseUrl);
    setCookie(response, baseUrl, OIDC_COOKIE, flow, expiresAt);
    return { url };
  }

  @Endpoint('POST /v1/auth/oidc/finish')
  async finishOidc(@Input() { query }: OidcFinish, @Res(passthrough) response: Response): Promise<User> {
    const baseUrl = await this.admit(response.req);
    setCookie(response, baseUrl, OIDC_COOKIE);
    const person = await this.oidc.finish(cookieIn(response.req.headers, OIDC_COOKIE), query);
    return remember(response, baseUrl, await this.signIns.fromProvider(person));
  }

  @Endpoint('POST /v1/auth/sign-out')
  async signOut(@Res(passthrough) response: Response): Promise<void> {
    const baseUrl = this.pages.requirePage(response.req);
    await this.signIns.signOut(cookieIn(response.req.headers, SIGN_IN_COOKIE) ?? '');
    setCookie(response, baseUrl, SIGN_IN_COOKIE);
  }

  @Endpoint('POST /v1/auth/guest')
  async guest(@Req() request: Request): Promise<Guest> {
    if (!this.settings.auth.guests) throw new Refusal('forbidden', 'Guests are off: see auth.guests in the config.');
    await this.signIns.admitStranger('guest', request.ip ?? '');
    return this.tokens.newGuest();
  }

  private async admit(request: Request): Promise<string> {
    const baseUrl = this.pages.requirePage(request);
    await this.signIns.admitStranger('staff', request.ip ?? '');
    return baseUrl;
  }
}
