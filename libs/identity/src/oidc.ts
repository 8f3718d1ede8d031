import type * as OpenId from 'openid-client';
import { z } from 'zod';
import type { Settings } from '@app/config';
import { Runtime } from '@app/engine';
import { nameSchema, Refusal, textSchema } from '@app/protocol';
import type { ProvidedPerson } from './sign-in.service.js';
import { unauthenticated } from './tokens/claims.js';
import { Tokens } from './tokens/tokens.js';

const FLOW_MS = 10 * 60_000;
/** A page of the console, which posts what it was given. So no GET changes anything. */
const RETURN_PATH = '/console/signed-in';

type OidcSettings = NonNullable<Settings['auth']['oidc']>;

const flowSchema = z.object({ verifier: z.string(), state: z.string(), nonce: z.string(), redirect: z.string() });
const optionalText = textSchema(256).optional().catch(undefined);
const personSchema = z.object({ sub: nameSchema, email: optionalText, name: optionalText });

/** Loaded on demand, since most servers have no identity provider. */
const library = (): Promise<typeof OpenId> => import('openid-client');

/** `groups` is no standard scope. Entra, Keycloak and Cognito refuse it, and send the claim without it. */
function defaultScopeAt(provider: OpenId.Configuration): string {
  const hasGroups = provider.serverMetadata().scopes_supported?.includes('groups');
  return hasGroups ? 'openid profile email groups' : 'openid profile email';
}

/** The authorization code flow, with PKCE. What a flow must remember travels in a signed cookie, so any node can finish it. */
export class Oidc {
  private discovered: OpenId.Configuration | undefined;

  constructor(
    private readonly runtime: Runtime,
    private readonly tokens: Tokens,
  ) {}

  async start(baseUrl: string): Promise<{ url: string; flow: string; expiresAt: number }> {
    const [openid, provider] = await Promise.all([library(), this.provider()]);
    const flow = {
      verifier: openid.randomPKCECodeVerifier(),
      state: openid.randomState(),
      nonce: openid.randomNonce(),
      redirect: baseUrl + RETURN_PATH,
    };
    const url = openid.buildAuthorizationUrl(provider, {
      scope: this.settings.scope ?? defaultScopeAt(provider),
      redirect_uri: flow.redirect,
      state: flow.state,
      nonce: flow.nonce,
      code_challenge: await openid.calculatePKCECodeChallenge(flow.verifier),
      code_challenge_method: 'S256',
    });
    const expiresAt = Date.now() + FLOW_MS;
    return { url: url.href, flow: await this.tokens.oidcFlows.sign(flow, new Date(expiresAt)), expiresAt };
  }

  async finish(sealedFlow: string | undefined, query: string): Promise<ProvidedPerson> {
    const { groupsClaim } = this.settings;
    const [openid, provider] = await Promise.all([library(), this.provider()]);
    try {
      const { verifier, state, nonce, redirect } = flowSchema.parse(await this.tokens.oidcFlows.open(sealedFlow ?? ''));
      const returnedTo = Object.assign(new URL(redirect), { search: query });
      const checks = { pkceCodeVerifier: verifier, expectedState: state, expectedNonce: nonce };
      const granted = await openid.authorizationCodeGrant(provider, returnedTo, checks);
      let claims: Record<string, unknown> = { ...granted.claims() };
      // Some providers put only `sub` into the ID token.
      if (!(groupsClaim in claims) && provider.serverMetadata().userinfo_endpoint) {
        claims = { ...claims, ...(await openid.fetchUserInfo(provider, granted.access_token, String(claims.sub))) };
      }
      const { sub, email, name } = personSchema.parse(claims);
      const groups = [claims[groupsClaim]].flat().filter((group) => typeof group === 'string');
      return { subject: sub, email: email ?? null, name: name || email || sub, groups };
    } catch (error) {
      this.runtime.log.warn({ err: error }, 'A sign-in at the identity provider failed.');
      throw unauthenticated('The identity provider did not confirm the sign-in, or it took too long. Try again.');
    }
  }

  private get settings(): OidcSettings {
    const { oidc } = this.runtime.settings.auth;
    if (!oidc) throw new Refusal('not_found', 'No identity provider is set up: see auth.oidc in the config.');
    return oidc;
  }

  /** At first use, so that a provider which is down does not keep a node from starting. */
  private async provider(): Promise<OpenId.Configuration> {
    const { issuer, clientId, clientSecret } = this.settings;
    const openid = await library();
    const authentication = clientSecret ? openid.ClientSecretBasic(clientSecret) : openid.None();
    // The config allows plain HTTP on loopback alone.
    const execute = issuer.startsWith('http:') ? [openid.allowInsecureRequests] : [];
    try {
      return (this.discovered ??= await openid.discovery(new URL(issuer), clientId, undefined, authentication, {
        execute,
      }));
    } catch (error) {
      this.runtime.log.error({ err: error }, 'The identity provider could not be discovered. Check auth.oidc.issuer.');
      throw new Refusal('unavailable', 'The identity provider is not answering.');
    }
  }
}
