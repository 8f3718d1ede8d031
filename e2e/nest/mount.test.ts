import { AsyncLocalStorage } from 'node:async_hooks';
import { setTimeout as sleep } from 'node:timers/promises';
import { once } from 'node:events';
import { request } from 'node:http';
import { json } from 'node:stream/consumers';
import { Body, Controller, Get, Inject, Injectable, Logger, Module, Post } from '@nestjs/common';
import { APP_FILTER, APP_GUARD, APP_INTERCEPTOR, APP_PIPE, NestFactory } from '@nestjs/core';
import { FastifyAdapter } from '@nestjs/platform-fastify';
import { WsAdapter } from '@nestjs/platform-ws';
import { SubscribeMessage, WebSocketGateway } from '@nestjs/websockets';
import { run, setTraceProcessors, setTracingDisabled, OpenAIProvider, Runner } from '@openai/agents';
import { CountersignModule, CountersignService } from 'countersign/nest';
import { map } from 'rxjs';
import { describe, expect, it, onTestFinished } from 'vitest';
import { WebSocket } from 'ws';
import { latch } from '../engine/rig.js';
import { agent } from '../engine/shop.js';
import { apiAt, socketAt } from '../support/api.js';
import { Chat } from '../support/customer-chat.js';
import { calls, says } from '../support/fake-model.js';
import { tokenFor } from '../support/server-process.js';
import { shopOptions, shopSignIn, startHost } from './host.js';

const chatAt = async (url: string) => Chat.open(url, await tokenFor('customer'), await tokenFor('staff', ['reviewer']));

@Controller()
class OwnController {
  @Post('echo')
  echo(@Body() body: unknown) {
    return body;
  }

  @Get('assistants')
  neighbour() {
    return 'ours';
  }
}

@WebSocketGateway()
class OwnGateway {
  @SubscribeMessage('ping')
  ping() {
    return 'pong';
  }
}

async function expectOurSocket(url: string) {
  const { socket, ask } = await socketAt(url, await tokenFor('staff', ['reviewer']));
  onTestFinished(() => void socket.close());
  expect(await ask('approvals:subscribe')).toMatchObject({ ok: true });
}

describe('beside the app', () => {
  it("meets none of its guards, pipes, filters, interceptors, prefix or body parsing, and leaves them the app's", async () => {
    const { origin, url, shop } = await startHost({
      controllers: [OwnController],
      providers: [
        { provide: APP_GUARD, useValue: { canActivate: (context) => context.getArgs()[0].headers['x-own'] === 'yes' } },
        { provide: APP_PIPE, useValue: { transform: (value) => ({ piped: value }) } },
        {
          provide: APP_INTERCEPTOR,
          useValue: { intercept: (_, next) => next.handle().pipe(map((data) => ({ data }))) },
        },
        { provide: APP_FILTER, useValue: { catch: (_, host) => host.getArgs()[1].status(418).json('filtered') } },
      ],
      prepare: (app) => app.setGlobalPrefix('api').useBodyParser('json', { limit: 30 }),
    });
    const own = apiAt(origin, undefined, { 'x-own': 'yes' });
    const echoed = await own.request('POST', '/api/echo', { a: 1 });
    expect([echoed.body, echoed.headers.get('content-security-policy')]).toEqual([{ data: { piped: { a: 1 } } }, null]);
    expect((await apiAt(origin).request('POST', '/api/echo', {})).status).toBe(418);
    expect((await own.request('POST', '/api/echo', { a: 'x'.repeat(40) })).status).toBe(418);

    const chat = await chatAt(url);
    await chat.say('refund');
    expect([await chat.decide('approve'), shop.ran('refund').length]).toEqual(['Fine.', 1]);
    expect((await apiAt(url).request('GET', '/v1/sessions')).body).toMatchObject({ code: 'unauthenticated' });
    expect((await apiAt(url).get('/openapi.json')).servers).toEqual([{ url: '/assistant' }]);
  });

  it('takes only its own path, and answers it without the last slash', async () => {
    const { origin } = await startHost({ controllers: [OwnController] });
    expect(await (await fetch(`${origin}/assistants`)).text()).toBe('ours');
    expect(await fetch(`${origin}/assistant?c=1`)).toMatchObject({ status: 200, url: `${origin}/assistant/?c=1` });
    for (const path of ['/v1/site', '/console', '/readyz']) expect((await fetch(origin + path)).status).toBe(404);
  });

  it("shares the port with the app's socket.io gateway", async () => {
    const { origin, url } = await startHost({ providers: [OwnGateway] });
    const own = await socketAt(origin);
    onTestFinished(() => void own.socket.close());
    await expectOurSocket(url);
    expect(await own.ask('ping')).toBe('pong');
  });

  it('shares it with a ws gateway, which ends every socket that is not its own', async () => {
    const { origin, url } = await startHost({
      providers: [OwnGateway],
      prepare: (app) => app.useWebSocketAdapter(new WsAdapter(app)),
    });
    await expectOurSocket(url);
    const own = new WebSocket(origin);
    onTestFinished(() => own.close());
    await once(own, 'open');
    own.send(JSON.stringify({ event: 'ping' }));
    expect(String((await once(own, 'message'))[0])).toBe('"pong"');
  });

  it("still answers a request to the app that offers HTTP/2, as Java's client does", async () => {
    const { origin } = await startHost({ controllers: [OwnController] });
    const headers = { connection: 'Upgrade', upgrade: 'h2c', 'content-type': 'application/json' };
    const [response] = await once(request(`${origin}/echo`, { method: 'POST', headers }).end('{"a":1}'), 'response');
    expect(await json(response)).toEqual({ a: 1 });
  });

  it("logs through the app's logger, without a second account of starting up", async () => {
    const { logs } = await startHost();
    new Logger('Own').log('Still heard.');
    expect(logs.filter((line) => /Starting Nest|Mapped|first admin|Still heard/.test(line))).toEqual([
      'Starting Nest application...',
      expect.stringMatching(/^Make the first admin at http:\S+\/assistant\/console#setup=/),
      'Still heard.',
    ]);
  });

  it("leaves the SDK's tracing on for the app, and keeps sessions out of it", async () => {
    const spans: string[] = [];
    const ignore = async () => {};
    const onSpanEnd = async (span) => void spans.push(span.spanData.name ?? span.spanData.type);
    setTraceProcessors([
      {
        onTraceStart: ignore,
        onTraceEnd: ignore,
        onSpanStart: ignore,
        onSpanEnd,
        shutdown: ignore,
        forceFlush: ignore,
      },
    ]);
    setTracingDisabled(false);
    onTestFinished(() => setTracingDisabled(true));
    const judge = {
      name: 'judge',
      check: async () => (await run(agent('Judge'), 'Is it fine?'), { action: 'pass' }) as const,
    };
    const { url, model } = await startHost({ options: { guardrails: { input: [judge] } } });
    expect([await (await chatAt(url)).say('Hello'), model.requests.length, spans]).toEqual(['Fine.', 2, []]);

    const modelProvider = new OpenAIProvider({ baseURL: model.baseUrl, apiKey: 'none', useResponses: false });
    await (
      await new Runner({ modelProvider }).run(agent('Own'), 'Hello', { stream: true })
    ).completed;
    expect(spans).toContain('Own');
  });
});

it("finishes a write on app.close(), while the app's services are still there", async () => {
  const [entered, mayEnd] = [latch(), latch()];
  const order: string[] = [];
  @Injectable()
  class Payments {
    // The config needs this service, and this service needs ours.
    constructor(@Inject(CountersignService) readonly countersign: CountersignService) {}

    async pay() {
      entered.open();
      await mayEnd.opened;
      order.push('paid');
      return 'Paid.';
    }

    onModuleDestroy() {
      order.push('ended');
    }
  }
  @Module({ providers: [Payments], exports: [Payments] })
  class PaymentsModule {}

  let payments: Payments;
  const { app, url, shop, options } = await startHost({
    imports: [PaymentsModule],
    mount: (all) =>
      CountersignModule.forRootAsync({
        imports: [PaymentsModule],
        inject: [Payments],
        useFactory: (given) => ((payments = given), { ...all, policy: [] }),
      }),
  });
  shop.behaviour.refund = () => payments.pay();
  const { id, customer } = await chatAt(url);
  await customer.post(`/v1/sessions/${id}/messages`, { text: 'refund' });
  await entered.opened;
  const closed = app.close();
  await expect.poll(async () => (await fetch(`${url}/readyz`)).status).toBe(503);
  mayEnd.open();
  await closed;
  expect(order).toEqual(['paid', 'ended']);

  const { countersign } = await startHost({ options: { databaseUrl: options.databaseUrl, dataDir: options.dataDir } });
  await expect.poll(async () => (await countersign.getSession(id)).status).toBe('idle');
  const { items } = await countersign.listEvents(id);
  expect(items.filter(({ type }) => type === 'tool.finished')).toMatchObject([
    { data: { outcome: 'ok', output: 'Paid.' } },
  ]);
});

it.each([
  [{ adapter: new FastifyAdapter() }, "needs Nest's Express adapter, and this app is on fastify"],
  [{ options: { path: '/' } }, 'path: must be a path of its own'],
  [{ options: { polcy: [] } }, 'unknown key polcy'],
  [{ mount: () => CountersignModule.forRootAsync({ useFactory: () => undefined }) }, 'needs a config'],
  [{ mount: () => CountersignModule }, 'not the class itself'],
  [{ mount: () => CountersignModule.forRootAsync({ useClass: Object }) }, 'needs useFactory'],
  [
    { mount: (all) => CountersignModule.forRootAsync({ policy: [], useFactory: () => all }) },
    'for useFactory to return',
  ],
  [{ imports: [CountersignModule.forRoot({ agent: agent('Other'), path: 'other' })] }, 'imported twice'],
])('refuses to start, and says why: %#', async (host, cause) => {
  await expect(startHost(host)).rejects.toThrow(cause);
});

describe('the service', () => {
  it('starts a session that its customer finds, reads its card, and hears each event once', async () => {
    const { url, countersign, logs } = await startHost({ options: { auth: shopSignIn().auth } });
    const heard: string[] = [];
    countersign.on('approval.requested', () => Promise.reject(new Error('A fault of the listener.')));
    const stop = countersign.on('approval.requested', ({ data }) => heard.push(data.approvalId));

    const session = await countersign.startSession({ id: 7, name: 'Customer 7' }, { metadata: { order: 'A-1' } });
    await countersign.send(session.id, { text: 'refund' });
    await expect.poll(() => heard).toHaveLength(1);
    expect((await apiAt(url, 'shop-7').get('/v1/sessions')).items).toMatchObject([
      { id: session.id, status: 'waiting' },
    ]);
    const { items } = await countersign.listApprovals({ open: true, sessionId: undefined });
    expect(items).toMatchObject([{ id: heard[0], userId: '7', userName: 'Customer 7', arguments: { amount: 40 } }]);
    expect(await countersign.getApproval(heard[0])).toEqual(items[0]);

    stop();
    await countersign.send((await countersign.startSession({ id: 8 })).id, { text: 'refund' });
    await expect.poll(() => logs.filter((line) => line.includes('A fault of the listener.'))).toHaveLength(2);
    expect(heard).toHaveLength(1);
  });

  it("runs no tool in the context of the request that sent a message, which may be another customer's", async () => {
    const [requests, seen] = [new AsyncLocalStorage(), []];
    const { countersign, shop } = await startHost({ options: { policy: [] } });
    shop.behaviour.refund = () => seen.push(requests.getStore());
    const ask = async (id: string) => countersign.send((await countersign.startSession({ id })).id, { text: 'refund' });
    await Promise.all(['one', 'other'].map((id) => requests.run(id, () => ask(id))));
    await expect.poll(() => seen).toEqual([undefined, undefined]);
  });

  it("can be used in onModuleInit, and takes no job until the app's services are ready", async () => {
    @Injectable()
    class Early {
      id = '';
      eventsMeanwhile: string[] = [];

      constructor(@Inject(CountersignService) readonly countersign: CountersignService) {}

      async onModuleInit() {
        this.id = (await this.countersign.startSession({ id: 'customer' })).id;
        await this.countersign.send(this.id, { text: 'Hello' });
        await sleep(500);
        this.eventsMeanwhile = (await this.countersign.listEvents(this.id)).items.map(({ type }) => type);
      }
    }
    const { app, countersign } = await startHost({ providers: [Early] });
    const { id, eventsMeanwhile } = app.get(Early);
    expect(eventsMeanwhile).toEqual(['message.user', 'run.started']);
    await expect.poll(async () => (await countersign.getSession(id)).status).toBe('idle');
  });

  it('refuses as the API does', async () => {
    const { countersign } = await startHost({ options: { auth: shopSignIn().auth } });
    const { id } = await countersign.startSession({ id: 7 });
    await expect(countersign.send(id, { text: '' })).rejects.toMatchObject({ code: 'invalid' });
    await expect(countersign.getSession('nothing')).rejects.toMatchObject({ code: 'not_found' });
    await expect(countersign.startSession({ id: 7, issuer: 'other' })).rejects.toMatchObject({ code: 'invalid' });
    await expect(countersign.startSession({ id: '' })).rejects.toMatchObject({ code: 'invalid' });
    expect(() => countersign.on('run.finished', () => {})).toThrow('There is no event named run.finished');
  });

  it('works in a script that has no HTTP', async () => {
    const { options, model } = await shopOptions();
    model.will(calls('lookup', { order: 'A-1' }), says('It has left.'));
    const script = await NestFactory.createApplicationContext(CountersignModule.forRoot(options), { logger: false });
    onTestFinished(() => script.close());
    const countersign = script.get(CountersignService);
    const answer = new Promise((resolve) => countersign.on('message.assistant', resolve));
    await countersign.send((await countersign.startSession({ id: 'customer' })).id, { text: 'Where is it?' });
    expect(await answer).toMatchObject({ data: { text: 'It has left.' } });
  });
});
