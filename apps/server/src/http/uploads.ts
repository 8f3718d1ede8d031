import { type Request, type RequestHandler, Router } from 'express';
import { partsOfRoute, Refusal, ROUTES } from '@app/protocol';

/** A client that is still sending reads no reply from a connection that has been reset, so it is given this long. */
const LINGER_MS = 5000;

const dropsTheRest: RequestHandler = (request, response, next) => {
  response.set('cache-control', 'no-store').on('finish', () => {
    if (request.complete) return;
    const timer = setTimeout(() => request.socket.destroy(), LINGER_MS).unref();
    request.on('end', () => clearTimeout(timer)).resume();
  });
  next('router');
};

/** Leaves the bodies of the routes that take bytes for their methods to read, and gives all other bodies to `parse`. */
export function bodies(parse: RequestHandler): Router {
  const uploads = Object.entries(ROUTES).flatMap(([route, spec]) =>
    spec.takesBytes ? [partsOfRoute(route).path] : [],
  );
  return Router().post(uploads, dropsTheRest).use('/v1', parse);
}

/** Leaving the loop early leaves the connection open for the refusal. */
export async function* chunksOf(request: Request): AsyncGenerator<Buffer> {
  try {
    yield* request.iterator({ destroyOnReturn: false });
  } catch {
    throw new Refusal('invalid', 'The upload was cut off.');
  }
}
