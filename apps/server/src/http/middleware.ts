import { fileURLToPath } from 'node:url';
import compression from 'compression';
import express, { type RequestHandler, Router } from 'express';
import helmet from 'helmet';
import { isObject, Refusal } from '@app/protocol';

export const MAX_BODY_BYTES = 1_000_000;

const WEB_ROOT = fileURLToPath(new URL('../../../../web', import.meta.url));

/** Only our own scripts, styles and images load. HSTS is left to the proxy that ends TLS. */
export const securityHeaders: RequestHandler = helmet({
  contentSecurityPolicy: {
    useDefaults: false,
    directives: {
      'default-src': ["'self'"],
      'img-src': ["'self'", 'data:'],
      'object-src': ["'none'"],
      'base-uri': ["'none'"],
      'form-action': ["'self'"],
      'frame-ancestors': ["'none'"],
    },
  },
  strictTransportSecurity: false,
  xFrameOptions: { action: 'deny' },
});

const parseJson = express.json({ limit: MAX_BODY_BYTES, type: () => true });

/** Every body is JSON, whatever its `content-type` says. */
export const jsonBodies: RequestHandler = (request, response, next) => {
  response.set('cache-control', 'no-store');
  parseJson(request, response, (error?: unknown) => {
    if (!error) return next();
    const isTooLarge = isObject(error) && error.type === 'entity.too.large';
    next(
      isTooLarge
        ? new Refusal('too_large', `The body is over ${MAX_BODY_BYTES} bytes.`)
        : new Refusal('invalid', 'The body is not a JSON object in UTF-8.'),
    );
  });
};

/** The chat and the console. Each handles its own sub-paths in the browser. */
export function pages(): Router {
  const page =
    (file: string): RequestHandler =>
    (_request, response) =>
      response.sendFile(file, { root: WEB_ROOT });
  return Router()
    .get('/', page('index.html'))
    .get('/console{/*view}', page('console.html'))
    .use(
      '/assets',
      compression(),
      express.static(`${WEB_ROOT}/assets`, { immutable: true, maxAge: '1y', index: false }),
    );
}
