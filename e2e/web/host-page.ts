import { type Loopback, serveOnLoopback } from '../support/loopback.js';

/** A site with a strict policy of its own that embeds the chat, for the customer whose token is in the query. */
export function serveHostPage(chatUrl: string): Promise<Loopback> {
  return serveOnLoopback((_body, response, { url = '' }) => {
    const token = /token=([\w.-]+)/.exec(url)?.[1] ?? '';
    const policy = `default-src 'self'; script-src ${chatUrl}; frame-src ${chatUrl}`;
    response.writeHead(200, { 'content-type': 'text/html', 'content-security-policy': policy }).end(`<!doctype html>
      <html lang="en">
        <meta name="viewport" content="width=device-width" />
        <title>A shop</title>
        <script src="${chatUrl}/embed.js" data-token="${token}" data-title="Ask the shop" data-colour="#0b6e4f"></script>
        <h1>A shop</h1>
      </html>`);
  });
}
