import { decodeJwt } from 'jose';
import type { Runtime } from '@app/engine';
import { type Admission, type Authenticator, type Proof, revocable } from './authenticator.js';
import type { KeyService } from './key.service.js';
import type { SignInService } from './sign-in.service.js';
import { unauthenticated, UnknownToken } from './tokens/claims.js';
import { customerVerifiers, type Verifier } from './tokens/customer-issuers.js';
import { GUEST_ISSUER, type Tokens } from './tokens/tokens.js';

const RECHECK_MS = 2000;

/** It only chooses who checks the token. */
function claimedIssuer(token: string): string {
  try {
    return decodeJwt(token).iss ?? '';
  } catch {
    throw new UnknownToken();
  }
}

/** Turns a token, a key or a sign-in into one kind of identity. */
export class OwnAuthenticator implements Authenticator {
  private readonly verifiers: Map<string, Verifier>;

  constructor(
    { settings: { auth }, log }: Runtime,
    private readonly tokens: Tokens,
    private readonly keys: KeyService,
    private readonly signIns: SignInService,
  ) {
    this.verifiers = customerVerifiers(auth.customers, log);
    if (auth.guests) this.verifiers.set(GUEST_ISSUER, (token) => tokens.verifyGuest(token));
  }

  async identify({ token, signIn }: Proof): Promise<Admission> {
    if (token === undefined) {
      if (!signIn) throw unauthenticated('Send a token, or sign in.');
      return revocable(RECHECK_MS, () => this.signIns.identify(signIn));
    }
    if (this.keys.looksLikeKey(token)) return revocable(RECHECK_MS, () => this.keys.identify(token));
    return this.verifiers.get(claimedIssuer(token))?.(token) ?? this.tokens.verify(token);
  }
}
