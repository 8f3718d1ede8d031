import type { Identity } from './credentials.js';

/** What a request shows. Where there is a token, the secret of a sign-in's cookie is not looked at. */
export interface Proof {
  token?: string;
  signIn?: string;
}

/** `recheck` is set where the credential can be taken away before it expires. */
export type Admission = Identity & { recheck?: () => Promise<Identity> };

export interface Authenticator {
  /** Rejects with `unauthenticated` unless the proof is of one of its users. */
  identify(proof: Proof): Promise<Admission>;
}
