import { type Loopback, serveOnLoopback } from '../support/loopback.js';

const escaped = (text: string): string => text.replaceAll('&', '&amp;').replaceAll('"', '&quot;');

/**
 * A site with a strict policy of its own that embeds the chat. The query gives the script's `data-` attributes, and may
 * name another address of the server as `chat`. `/blank` is an empty page with no policy.
 */
export function serveHostPage(defaultChatUrl: string): Promise<Loopback> {
  return serveOnLoopback((_body, response, { url = '' }) => {
    if (url === '/blank') return response.writeHead(200, { 'content-type': 'text/html' }).end('<!doctype html><body>');
    const { chat = defaultChatUrl, ...given } = Object.fromEntries(new URL(url, defaultChatUrl).searchParams);
    const data = Object.entries({ token: '', title: 'Ask the shop', colour: '#0b6e4f', ...given });
    const policy = `default-src 'self'; script-src ${chat}; frame-src ${chat}`;
    return response.writeHead(200, { 'content-type': 'text/html; charset=utf-8', 'content-security-policy': policy })
      .end(`<!doctype html>
      <html lang="en">
        <meta name="viewport" content="width=device-width" />
        <title>A shop</title>
        <script src="${chat}/embed.js" ${data.map(([name, value]) => `data-${name}="${escaped(value)}"`).join(' ')}></script>
        <h1>A shop</h1>
      </html>`);
  });
}
