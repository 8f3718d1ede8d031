import { spawn } from 'node:child_process';
import { once } from 'node:events';
import type { ServerResponse } from 'node:http';
import { connect } from 'node:net';
import { expect, onTestFinished } from 'vitest';
import { apiAt, socketAt } from '../support/api.js';
import { DESK_CONFIG, deskReply } from '../support/desk-cycle.js';
import { FakeModel } from '../support/fake-model.js';
import { serveOnLoopback } from '../support/loopback.js';
import { type CommandOptions, startServerProcess, tokenFor } from '../support/server-process.js';

/** A model and a back end for the test's nodes. Everything is stopped when the test ends. */
export async function surroundings() {
  const model = await FakeModel.start();
  model.otherwise = deskReply;
  const world = {
    model,
    ran: [] as string[],
    beforeRefundReturns: undefined as Promise<unknown> | undefined,
    /** Takes the place of the answer to a lookup. */
    onLookup: undefined as ((response: ServerResponse) => void) | undefined,
    startNode,
  };
  const backEnd = await serveOnLoopback(async (body, response) => {
    const { tool } = JSON.parse(body);
    world.ran.push(tool);
    if (tool === 'lookup' && world.onLookup) return world.onLookup(response);
    if (tool === 'refund') await world.beforeRefundReturns;
    response.end('ok');
  });
  for (const server of [model, backEnd]) onTestFinished(() => server.close());

  async function startNode(options: CommandOptions & { args?: string[] }, config = DESK_CONFIG) {
    const node = await startServerProcess(config, {
      ...options,
      env: { OPENAI_BASE_URL: model.baseUrl, OUTSIDE_URL: backEnd.url, ...options.env },
    });
    onTestFinished(async () => {
      await node.kill();
    });
    return node;
  }
  return world;
}

/** A customer who is subscribed to a new session, and a reviewer who watches the cards, both at this node. */
export async function peopleAt({ url }: { url: string }) {
  const [customerToken, staffToken] = [await tokenFor('customer'), await tokenFor('staff', ['reviewer', 'operator'])];
  const [customer, reviewer] = [await socketAt(url, customerToken), await socketAt(url, staffToken)];
  for (const { socket } of [customer, reviewer]) onTestFinished(() => void socket.close());
  const { id: sessionId } = await apiAt(url, customerToken).post('/v1/sessions');
  await Promise.all([customer.ask('session:subscribe', { sessionId }), reviewer.ask('approvals:subscribe')]);
  const types = () => customer.received.event.map(({ type }) => type);
  const staff = apiAt(url, staffToken);
  return {
    sessionId,
    customer,
    reviewer,
    staff,
    types,
    send: () => customer.ask('message:send', { sessionId, text: 'A-1' }),
    stop: () => apiAt(url, customerToken).post(`/v1/sessions/${sessionId}/stop`),
    until: (type: string) => expect.poll(types, { timeout: 60_000 }).toContain(type),
    async approve() {
      const [{ id, digest }] = (await staff.get(`/v1/approvals?sessionId=${sessionId}`)).items;
      await staff.post(`/v1/approvals/${id}/decisions`, { decision: 'approve', digest });
    },
  };
}

/** Runs a program until the test ends, and waits until it listens. */
export async function runOnPort(program: string, args: string[], port: number): Promise<void> {
  const child = spawn(program, args, { stdio: 'ignore' });
  const closed = once(child, 'close');
  onTestFinished(async () => {
    child.kill('SIGKILL');
    await closed;
  });
  const isListening = () => {
    const socket = connect(port, '127.0.0.1');
    return once(socket, 'connect').then(() => Boolean(socket.destroy()));
  };
  await expect.poll(isListening).toBe(true);
}
