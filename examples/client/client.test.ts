import { relative } from 'node:path';
import { build } from 'vite';
import { expect, it, vi } from 'vitest';
import { says } from '../../e2e/support/fake-model.js';
import { ROOT, tokenFor } from '../../e2e/support/server-process.js';
import { Shop } from '../../e2e/web/shop.js';
import { ask, cachedToken } from './ask.js';

const shop = Shop.forThisFile();

it('gets its answer although the cached token has expired', async () => {
  shop.model.will(says('We open at nine.'));
  const fetchToken = vi.fn(() => tokenFor('customer-1')).mockReturnValueOnce(tokenFor('customer-1', [], '-1s'));
  expect(await ask(shop.url, cachedToken(fetchToken), 'When do you open?')).toBe('We open at nine.');
  expect(fetchToken).toHaveBeenCalledTimes(2);
});

it('bundles for a browser with nothing but the client and socket.io', async () => {
  const built = await build({
    configFile: false,
    root: ROOT,
    logLevel: 'error',
    // Under a test's NODE_ENV, Vite would choose socket.io's debugging build.
    resolve: { conditions: ['module', 'browser', 'production'] },
    build: { write: false, lib: { entry: 'examples/client/ask.ts', formats: ['es'] } },
  });
  const modules = [built]
    .flat()
    .flatMap((result) => ('output' in result ? result.output : []))
    .flatMap((file) => (file.type === 'chunk' ? file.moduleIds : []))
    .filter((id) => !id.startsWith('\0'))
    .map((id) => relative(ROOT, id));
  expect(modules).toContain('dist/libs/client/src/client.js');
  const allowed =
    /^(examples\/client|dist\/libs\/client|node_modules\/((socket|engine)\.io-(client|parser)|@socket\.io\/component-emitter))\//;
  expect(modules.filter((path) => !allowed.test(path))).toEqual([]);
});
