import { type DynamicModule, type INestApplication, Module, type ModuleMetadata } from '@nestjs/common';
import { type AbstractHttpAdapter, NestFactory } from '@nestjs/core';
import { ExpressAdapter } from '@nestjs/platform-express';
import { CountersignModule, type CountersignOptions, CountersignService } from 'countersign/nest';
import { onTestFinished } from 'vitest';
import { refunds, REVIEW_REFUNDS, Shop } from '../engine/shop.js';
import { anyDatabase } from '../support/database.js';
import { FakeModel, says } from '../support/fake-model.js';
import { contentOf } from '../support/model-wire.js';
import { SECRET } from '../support/server-process.js';

@Module({})
class HostModule {}

interface Host extends ModuleMetadata {
  options?: Partial<CountersignOptions>;
  /** In the place of `forRoot`. */
  mount?: (options: CountersignOptions) => DynamicModule;
  adapter?: AbstractHttpAdapter;
  /** What the app's `main.ts` does before it listens. */
  prepare?: (app: INestApplication) => unknown;
}

/** Options whose agent proposes a refund when the customer says "refund". */
export async function shopOptions() {
  const [shop, model, database] = [new Shop(), await FakeModel.start(), await anyDatabase()];
  onTestFinished(() => model.close());
  model.otherwise = ({ messages }) => (contentOf(messages.at(-1)) === 'refund' ? refunds(40) : says('Fine.'));
  const options: CountersignOptions = {
    agent: shop.billing(),
    provider: { baseUrl: model.baseUrl, model: 'fake' },
    policy: [REVIEW_REFUNDS],
    secret: SECRET,
    ...('url' in database ? { databaseUrl: database.url } : { dataDir: database.directory }),
  };
  return { shop, model, options };
}

/** A builder's app with Countersign in it, until the test ends. */
export async function startHost({ options, mount, adapter, prepare, imports = [], ...own }: Host = {}) {
  const { shop, model, options: usual } = await shopOptions();
  const all = { ...usual, ...options };
  const logs: string[] = [];
  const note = (message: unknown) => void logs.push(String(message));
  const root = { module: HostModule, ...own, imports: [...imports, mount?.(all) ?? CountersignModule.forRoot(all)] };
  const app = await NestFactory.create(root, adapter ?? new ExpressAdapter(), {
    logger: { log: note, warn: note, error: note },
    abortOnError: false,
  });
  onTestFinished(() => app.close());
  await prepare?.(app);
  await app.listen(0, '127.0.0.1');
  const origin = await app.getUrl();
  return {
    app,
    origin,
    url: `${origin}/assistant`,
    shop,
    model,
    logs,
    options: all,
    countersign: app.get(CountersignService),
  };
}

/** An app's sign-in: the cookie `shop`, or a token, names a customer by number until they sign out. */
export function shopSignIn() {
  const signedOut = new Set<string>();
  const verify = ({ token, headers }: { token?: string; headers: { cookie?: string } }) => {
    const id = /^shop-(\d+)$/.exec(token ?? '')?.[1] ?? /\bshop=(\d+)/.exec(headers.cookie ?? '')?.[1];
    if (!id || signedOut.has(id)) return undefined;
    return { id: Number(id), name: `Customer ${id}`, email: `${id}@example.com`, roles: ['operator'] };
  };
  return { signedOut, auth: { customers: [{ issuer: 'shop', verify }] } };
}
