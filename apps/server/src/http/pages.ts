import { fileURLToPath } from 'node:url';
import compression from 'compression';
import express, { type RequestHandler, Router } from 'express';

const WEB_ROOT = fileURLToPath(new URL('../../../../web', import.meta.url));

function file(name: string, headers?: Record<string, string>): RequestHandler {
  return (_request, response) => {
    response.set(headers ?? {}).sendFile(name, { root: WEB_ROOT });
  };
}

/** Relaxes one directive of the policy that `securityHeaders` has set, and leaves the others. */
function framedBy(origins: readonly string[]): RequestHandler {
  return (_request, response, next) => {
    if (origins.length > 0) {
      const policy = String(response.getHeader('content-security-policy'));
      const ancestors = `frame-ancestors ${origins.join(' ')}`;
      response.set('content-security-policy', policy.replace("frame-ancestors 'none'", ancestors));
      response.removeHeader('x-frame-options');
    }
    next();
  };
}

/** The chat and the console. Each handles its own sub-paths in the browser. Only the chat can be framed. */
export function pages(allowedOrigins: readonly string[]): Router {
  return Router()
    .get('/', framedBy(allowedOrigins), file('index.html'))
    .get('/embed.js', file('embed.js', { 'cross-origin-resource-policy': 'cross-origin' }))
    .get('/console{/*view}', file('console.html'))
    .get('/docs', file('docs.html'))
    .use(
      '/assets',
      compression(),
      express.static(`${WEB_ROOT}/assets`, { immutable: true, maxAge: '1y', index: false }),
    );
}
