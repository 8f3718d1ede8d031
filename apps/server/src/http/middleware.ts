import express, { type Request, type RequestHandler } from 'express';
import helmet from 'helmet';
import { isObject, parseMarked, Refusal } from '@app/protocol';

export const MAX_BODY_BYTES = 1_000_000;

/** Only our own scripts, styles and images load. HSTS is left to the proxy that ends TLS. */
export const securityHeaders: RequestHandler = helmet({
  contentSecurityPolicy: {
    useDefaults: false,
    directives: {
      'default-src': ["'self'"],
      'img-src': ["'self'", 'data:', 'blob:'],
      'font-src': ["'self'"],
      'object-src': ["'none'"],
      'base-uri': ["'none'"],
      'form-action': ["'self'"],
      'frame-ancestors': ["'none'"],
    },
  },
  strictTransportSecurity: false,
  xFrameOptions: { action: 'deny' },
});

const readText = express.text({ limit: MAX_BODY_BYTES, type: () => true });

const notJson = (): Refusal => new Refusal('invalid', 'The body is not a JSON object in UTF-8.');

/** Not `express.json`, which would round a number that JavaScript cannot hold. */
function parseBody(request: Request): Refusal | undefined {
  const text: unknown = request.body;
  if (typeof text !== 'string') return undefined;
  try {
    request.body = parseMarked(text || '{}');
  } catch {
    return notJson();
  }
  return typeof request.body === 'object' && request.body !== null ? undefined : notJson();
}

/** Every body is JSON, whatever its `content-type` says. */
export const jsonBodies: RequestHandler = (request, response, next) => {
  response.set('cache-control', 'no-store');
  readText(request, response, (error?: unknown) => {
    if (!error) return next(parseBody(request));
    const isTooLarge = isObject(error) && error.type === 'entity.too.large';
    next(isTooLarge ? new Refusal('too_large', `The body is over ${MAX_BODY_BYTES} bytes.`) : notJson());
  });
};
