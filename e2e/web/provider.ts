import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import { freePort, type Loopback } from '../support/loopback.js';

/** An identity provider that signs everyone in at once, as one member of the group `support`. */
export async function serveProvider(returnUrl: string): Promise<Loopback> {
  const { default: Provider } = await import('oidc-provider');
  const port = await freePort();
  const url = `http://127.0.0.1:${port}`;
  const provider = new Provider(url, {
    clients: [{ client_id: 'console', redirect_uris: [returnUrl], token_endpoint_auth_method: 'none' }],
    claims: { profile: ['name'], email: ['email'], groups: ['groups'] },
    ttl: { Interaction: 600, Grant: 600, Session: 600, AccessToken: 600, IdToken: 600 },
    features: { devInteractions: { enabled: false } },
    findAccount: (_context: unknown, sub: string) => ({
      accountId: sub,
      claims: () => ({ sub, name: 'Reviewer 3', groups: ['support'] }),
    }),
  });
  const signIn = async (request: IncomingMessage, response: ServerResponse): Promise<void> => {
    const grant = new provider.Grant({ accountId: 'reviewer-3', clientId: 'console' });
    grant.addOIDCScope('openid profile email groups');
    const result = { login: { accountId: 'reviewer-3' }, consent: { grantId: await grant.save() } };
    await provider.interactionFinished(request, response, result);
  };
  const answer = provider.callback();
  const server = createServer((request, response) => {
    const handle = request.url?.startsWith('/interaction/') ? signIn : answer;
    handle(request, response).catch((error: Error) => response.destroy(error));
  });
  await once(server.listen(port, '127.0.0.1'), 'listening');
  return {
    url,
    async close() {
      server.close().closeAllConnections();
      await once(server, 'close');
    },
  };
}
