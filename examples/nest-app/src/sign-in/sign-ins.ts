import { randomUUID } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { parseCookie } from 'cookie';

export const COOKIE = 'shop_sign_in';

export interface ShopCustomer {
  id: number;
  name: string;
}

/** Stands for the sign-in that your app has already. */
@Injectable()
export class SignIns {
  private readonly bySecret = new Map<string, ShopCustomer>();

  open(customer: ShopCustomer): string {
    const secret = randomUUID();
    this.bySecret.set(secret, customer);
    return secret;
  }

  customerOf(cookies = ''): ShopCustomer | undefined {
    return this.bySecret.get(parseCookie(cookies)[COOKIE] ?? '');
  }
}
