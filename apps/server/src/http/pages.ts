import { createHash } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import compression from 'compression';
import express, { type RequestHandler, Router } from 'express';
import type { Launcher } from '@app/messages';

const WEB_ROOT = join(dirname(createRequire(import.meta.url).resolve('countersign/package.json')), 'dist', 'web');

/** A page names its assets relative to itself, so it works under any path that a proxy or an app gives it. */
function page(name: string): RequestHandler {
  return async (request, response) => {
    const up = '../'.repeat(request.path.split('/').length - 2);
    const html = await readFile(join(WEB_ROOT, name), 'utf8');
    response.set('cache-control', 'no-cache').send(html.replaceAll('"./assets/', `"./${up}assets/`));
  };
}

/** One entry's look, as far as the pages' headers and the widget's script need it. */
interface PageLook {
  origins: { images: string[]; fonts: string[] };
  launcher: Launcher;
}

/** The launchers come inside the script, since the policy of a host's page need not let it fetch anything from us. */
function embedScript(looks: readonly PageLook[]): RequestHandler {
  const launchers = JSON.stringify(looks.map(({ launcher }) => launcher));
  return async (_request, response) => {
    const built = await readFile(join(WEB_ROOT, 'embed.js'), 'utf8');
    const script = built.replace('COUNTERSIGN_LAUNCHERS', () => launchers);
    const etag = `"${createHash('sha256').update(script).digest('base64url')}"`;
    response.set({ 'cross-origin-resource-policy': 'cross-origin', 'cache-control': 'no-cache', etag });
    response.type('js').send(script);
  };
}

/** Relaxes the policy that `securityHeaders` has set: for the sites that may frame a page, its logos and its fonts. */
function policyFor(framers: readonly string[], looks: readonly PageLook[]): RequestHandler {
  const originsOf = (kind: keyof PageLook['origins']): string[] => [
    ...new Set(looks.flatMap(({ origins }) => origins[kind])),
  ];
  const images = ['img-src', ...originsOf('images')].join(' ');
  const fonts = ['font-src', ...originsOf('fonts')].join(' ');
  const ancestors = `frame-ancestors ${framers.join(' ') || "'none'"}`;
  return (_request, response, next) => {
    const policy = String(response.getHeader('content-security-policy'))
      .replace('img-src', images)
      .replace('font-src', fonts)
      .replace("frame-ancestors 'none'", ancestors);
    response.set('content-security-policy', policy);
    if (framers.length > 0) response.removeHeader('x-frame-options');
    next();
  };
}

/** The chat and the console. Each handles its own sub-paths in the browser. Only the chat can be framed, and the console has only the first look. */
export function pages(framers: readonly string[], looks: readonly PageLook[]): Router {
  return Router()
    .get('/', policyFor(framers, looks), page('index.html'))
    .get('/embed.js', compression(), embedScript(looks))
    .get('/console{/*view}', policyFor([], looks.slice(0, 1)), page('console.html'))
    .get('/docs', page('docs.html'))
    .use(
      '/assets',
      compression(),
      express.static(`${WEB_ROOT}/assets`, { immutable: true, maxAge: '1y', index: false }),
    );
}
