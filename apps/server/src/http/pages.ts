import { readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import compression from 'compression';
import express, { type RequestHandler, Router } from 'express';

const WEB_ROOT = join(dirname(createRequire(import.meta.url).resolve('countersign/package.json')), 'dist', 'web');

/** A page names its assets relative to itself, so it works under any path that a proxy or an app gives it. */
function page(name: string): RequestHandler {
  return async (request, response) => {
    const up = '../'.repeat(request.path.split('/').length - 2);
    const html = await readFile(join(WEB_ROOT, name), 'utf8');
    response.set('cache-control', 'no-cache').send(html.replaceAll('"./assets/', `"./${up}assets/`));
  };
}

const embedScript: RequestHandler = (_request, response) =>
  response.set('cross-origin-resource-policy', 'cross-origin').sendFile('embed.js', { root: WEB_ROOT });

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
export function pages(framers: readonly string[]): Router {
  return Router()
    .get('/', framedBy(framers), page('index.html'))
    .get('/embed.js', embedScript)
    .get('/console{/*view}', page('console.html'))
    .get('/docs', page('docs.html'))
    .use(
      '/assets',
      compression(),
      express.static(`${WEB_ROOT}/assets`, { immutable: true, maxAge: '1y', index: false }),
    );
}
