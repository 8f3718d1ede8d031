import { spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { buffer } from 'node:stream/consumers';
import protobuf from 'protobufjs';
import { expect, inject, it, onTestFinished } from 'vitest';
import { peopleAt, surroundings } from '../cluster/nodes.js';
import { apiAt } from '../support/api.js';
import { anyDatabase, postgresUrl, serverDatabase } from '../support/database.js';
import { SECRET, tokenFor } from '../support/server-process.js';

/** The fields of OTLP's trace request that are looked at here, by their numbers in its specification. */
const Request = protobuf
  .parse(
    `syntax = "proto3";
     message Request { repeated Resource resources = 1; }
     message Resource { repeated Scope scopes = 2; }
     message Scope { repeated Span spans = 2; }
     message Span { bytes trace = 1; bytes id = 2; bytes parent = 4; string name = 5; fixed64 start = 7; fixed64 end = 8; repeated Pair attributes = 9; }
     message Pair { string key = 1; Value value = 2; }
     message Value { string text = 1; int64 number = 3; }`,
  )
  .root.lookupType('Request');

interface Span {
  trace: string;
  id: string;
  parent?: string;
  name: string;
  start: number;
  end: number;
  attributes: { key: string; value: object }[];
}

async function otlpReceiver() {
  const spans: Span[] = [];
  const server = createServer((request, response) => {
    void buffer(request).then((body) => {
      const { resources } = Request.toObject(Request.decode(body), { bytes: String, longs: Number });
      if (request.url === '/v1/traces')
        spans.push(
          ...resources.flatMap(({ scopes }: { scopes: { spans: Span[] }[] }) => scopes.flatMap((scope) => scope.spans)),
        );
      response.end();
    });
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  return { spans, url: `http://127.0.0.1:${(server.address() as AddressInfo).port}` };
}

it('a run that pauses across a restart is one trace, and its metrics and logs hold no text', async () => {
  const [world, database, { spans, url }] = [await surroundings(), await anyDatabase(), await otlpReceiver()];
  const start = () => world.startNode({ database, env: { OTEL_EXPORTER_OTLP_ENDPOINT: url } });
  const first = await start();
  const people = await peopleAt(first);
  await people.send();
  await people.until('run.waiting');
  const before = (await people.staff.request('GET', '/metrics')).text;
  await first.kill('SIGTERM');

  const second = await start();
  const token = await tokenFor('staff', ['reviewer', 'operator']);
  const staff = apiAt(second.url, token);
  const [{ id, digest }] = (await staff.get('/v1/approvals')).items;
  await staff.post(`/v1/approvals/${id}/decisions`, { decision: 'approve', digest, note: 'staff-only' });
  await expect.poll(() => second.stderr).toContain('run.completed');
  const after = (await staff.request('GET', '/metrics')).text;
  await second.kill('SIGTERM');

  const root = spans.at(-1);
  expect(spans.map(({ name }) => name)).toEqual([
    'chat fake',
    'chat fake',
    'execute_tool lookup',
    'chat fake',
    'approval refund',
    'execute_tool refund',
    'chat fake',
    'invoke_agent Billing',
  ]);
  expect(spans.map(({ trace, parent }) => [trace, parent])).toEqual(
    spans.map((span) => [root?.trace, span === root ? undefined : root?.id]),
  );
  expect(spans[0]?.attributes).toEqual(
    expect.arrayContaining([
      { key: 'gen_ai.operation.name', value: { text: 'chat' } },
      { key: 'gen_ai.conversation.id', value: { text: people.sessionId } },
      { key: 'gen_ai.usage.input_tokens', value: { number: 50 } },
    ]),
  );

  for (const span of [spans[0], root])
    expect(span?.attributes).toContainEqual({ key: 'gen_ai.provider.name', value: { text: '127.0.0.1' } });

  expect(before).toContain('countersign_queue_depth 1');
  expect(after).toContain('countersign_tool_calls_total{tool="refund",outcome="ok"} 1');
  const promtool = inject('promtool');
  const complaints = [before, after].map(
    (input) => promtool && spawnSync(promtool, ['check', 'metrics'], { input, encoding: 'utf8' }),
  );
  expect(complaints.filter((result) => result && result.status !== 0)).toEqual([]);

  const logs = (first.stderr + second.stderr).trim().split('\n');
  expect(logs.map((line) => JSON.parse(line))).toContainEqual(
    expect.objectContaining({ msg: 'run.completed', sessionId: people.sessionId, runId: expect.any(String) }),
  );
  expect(JSON.stringify([logs, spans, after])).not.toMatch(new RegExp(`A-1|word39|staff-only|${SECRET}|${token}`));
});

it.each([
  { OTEL_TRACES_SAMPLER: 'parentbased_traceidratio', OTEL_TRACES_SAMPLER_ARG: '0' },
  { OTEL_SDK_DISABLED: 'true' },
  { OTEL_TRACES_EXPORTER: 'none' },
])('sends no span of a run with %j', async (env) => {
  const [world, database, { spans, url }] = [await surroundings(), await anyDatabase(), await otlpReceiver()];
  const node = await world.startNode({ database, env: { OTEL_EXPORTER_OTLP_ENDPOINT: url, ...env } });
  const people = await peopleAt(node);
  await people.send();
  await people.until('run.waiting');
  expect([await node.kill('SIGTERM'), spans.map(({ name }) => name)]).toEqual([0, []]);
});

it.skipIf(!postgresUrl)('a worker serves the metrics of its work to a key, and not to a stranger', async () => {
  const [world, database] = [await surroundings(), await serverDatabase()];
  const api = await world.startNode({ database, args: ['--role', 'api'] });
  const worker = await world.startNode({ database, args: ['--role', 'worker'] });
  const people = await peopleAt(api);
  await people.send();
  await people.until('run.waiting');
  const admin = apiAt(api.url, await tokenFor('admin', ['admin']));
  const scraper = apiAt(worker.url, (await admin.post('/v1/keys', { label: 'Scraper', roles: ['metrics'] })).key);
  await expect
    .poll(async () => (await scraper.request('GET', '/metrics')).text)
    .toContain('countersign_tool_calls_total{tool="lookup",outcome="ok"} 1');
  expect((await apiAt(worker.url).request('GET', '/metrics')).status).toBe(401);
});
