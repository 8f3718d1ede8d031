import type { IncomingHttpHeaders } from 'node:http';
import type { Identity } from './credentials.js';

/** What a request shows. Where there is a token, the secret of a sign-in's cookie is not looked at. */
export interface Proof {
  token?: string;
  signIn?: string;
  headers: IncomingHttpHeaders;
}

/** `recheck` is set where the credential can be taken away before it expires. An open socket calls it `every` so many milliseconds. */
export type Admission = Identity & { recheck?: { every: number; identify(): Promise<Identity> } };

export interface Authenticator {
  /** Rejects with `unauthenticated` unless the proof is of one of its users. */
  identify(proof: Proof): Promise<Admission>;
}

export async function revocable(every: number, identify: () => Promise<Identity>): Promise<Admission> {
  return { ...(await identify()), recheck: { every, identify } };
}
