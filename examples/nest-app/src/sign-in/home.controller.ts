import { Controller, Get, Post, Req, Res } from '@nestjs/common';
import type { Request, Response } from 'express';
import { Public } from './sign-in.guard';
import { COOKIE, SignIns } from './sign-ins';

const SIGN_IN = '<form method="post" action="/sign-in"><button>Sign in as the sample customer</button></form>';
const LINKS = '<p><a href="/orders">Your orders</a> · <a href="/assistant/">The chat as a page</a></p>';
const WIDGET = '<script src="/assistant/embed.js" data-title="Help"></script>';

@Controller()
export class HomeController {
  constructor(private readonly signIns: SignIns) {}

  @Public(true)
  @Get()
  home(@Req() request: Request): string {
    const body = this.signIns.customerOf(request.headers.cookie) ? LINKS : SIGN_IN;
    return `<!doctype html><html lang="en"><title>Lamp shop</title><h1>Lamp shop</h1>${body}${WIDGET}`;
  }

  @Public(true)
  @Post('sign-in')
  signIn(@Res() response: Response): void {
    const secret = this.signIns.open({ id: 1, name: 'Sample Customer' });
    response.cookie(COOKIE, secret, { httpOnly: true, sameSite: 'lax' }).redirect(303, '/');
  }
}
