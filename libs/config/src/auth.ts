import type { IncomingHttpHeaders } from 'node:http';
import type { Awaitable } from './guardrail.js';

/** An application that signs tokens for its own customers. They never carry roles. Give `secret` or `jwksUrl`. */
export interface CustomerIssuer {
  issuer: string;
  audience: string;
  /** For HS256. Not `COUNTERSIGN_SECRET`, which can also make staff. */
  secret?: string;
  jwksUrl?: string;
  /** Put before each `sub` to make `user.id`. With several issuers each needs its own, so that ids cannot meet. */
  idPrefix?: string;
}

export interface VerifyInput {
  /** The bearer token, if the request has one. */
  token?: string;
  /** They hold no cookie when the request comes from another site. */
  headers: IncomingHttpHeaders;
}

export interface Customer {
  id: string | number;
  /** Staff see it. */
  name?: string | null;
  email?: string | null;
  /** Stored with the customer's sessions, for `context` and the policy. */
  claims?: object;
}

/** An application that checks its own token or cookie. It gives no roles. */
export interface CustomerVerifier extends Pick<CustomerIssuer, 'issuer' | 'idPrefix'> {
  /** Gives nothing for a stranger. One that throws refuses the request. */
  verify(input: VerifyInput): Awaitable<Customer | null | undefined>;
}

export interface Auth {
  /** Staff accounts with passwords. Default true. */
  accounts?: boolean;
  /** Staff sign-in at an identity provider. Register `<this server>/console/signed-in` as the redirect URI. */
  oidc?: {
    issuer: string;
    clientId: string;
    clientSecret?: string;
    /** From each group to the roles that it gives. Someone in none of them cannot sign in. */
    roles: Record<string, string[]>;
    /** Default `groups`. */
    groupsClaim?: string;
    /** Default `openid profile email`, and `groups` if the provider lists that among its scopes. */
    scope?: string;
    /** On the button. Default `single sign-on`. */
    label?: string;
  };
  customers?: (CustomerIssuer | CustomerVerifier)[];
  /** Lets anyone chat without signing in. Default false. */
  guests?: boolean;
  /** Other sites whose pages may call the API and embed the chat. */
  allowedOrigins?: string[];
  /** How many proxies stand in front of the server, and so how far `X-Forwarded-*` is believed. Default 0. */
  proxies?: number;
}
