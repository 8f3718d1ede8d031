import { type CanActivate, type ExecutionContext, Injectable } from '@nestjs/common';
import { Reflector } from '@nestjs/core';
import type { Request } from 'express';
import { type ShopCustomer, SignIns } from './sign-ins';

export const Public = Reflector.createDecorator<true>();

export type SignedInRequest = Request & { customer: ShopCustomer };

/** Guards every route of the shop's, and none of Countersign's. */
@Injectable()
export class SignInGuard implements CanActivate {
  constructor(
    private readonly reflector: Reflector,
    private readonly signIns: SignIns,
  ) {}

  canActivate(context: ExecutionContext): boolean {
    if (this.reflector.get(Public, context.getHandler())) return true;
    const request = context.switchToHttp().getRequest<Request>();
    const customer = this.signIns.customerOf(request.headers.cookie);
    Object.assign(request, { customer });
    return customer !== undefined;
  }
}
