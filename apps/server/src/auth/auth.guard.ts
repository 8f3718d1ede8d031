import { type CanActivate, createParamDecorator, type ExecutionContext, Injectable } from '@nestjs/common';
import type { Request } from 'express';
import type { User } from '@app/protocol';
import { specOf } from '../http/endpoint.js';
import { Callers } from './callers.js';
import { RequestLimiter } from './request-limiter.js';

const users = new WeakMap<Request, User>();

/** Says who is calling. What they may do is for the engine to say. A route needs a token unless it is marked public. */
@Injectable()
export class AuthGuard implements CanActivate {
  constructor(
    private readonly callers: Callers,
    private readonly limiter: RequestLimiter,
  ) {}

  async canActivate(context: ExecutionContext): Promise<boolean> {
    // A socket shows its token once, in its handshake.
    if (context.getType() !== 'http' || specOf(context.getHandler())?.who === 'public') return true;
    const request = context.switchToHttp().getRequest<Request>();
    const { user } = await this.callers.ofRequest(request);
    await this.limiter.admit(user);
    users.set(request, user);
    return true;
  }
}

export const Caller = createParamDecorator((_data: unknown, context: ExecutionContext): User => {
  const user = users.get(context.switchToHttp().getRequest<Request>());
  if (!user) throw new Error('A public route has no caller.');
  return user;
});
