import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, inject, it } from 'vitest';
import { type Llama, startLlama, TEMPLATES } from '../support/llama.js';
import { says } from '../support/fake-model.js';
import { PDF, png, uploadOf } from '../support/sample-files.js';
import { useRig } from './rig.js';
import { agent } from './shop.js';
import { expectToPlay, SITUATIONS, Stage } from './situations.js';

const [program = '', folder = ''] = [inject('llamaServer'), inject('chatTemplates')];

describe.runIf(program && folder)('the real llama-server, under real models’ chat templates,', () => {
  const rig = useRig();
  const servers = new Map<string, Llama>();
  beforeAll(async () => {
    for (const name of TEMPLATES) servers.set(name, await startLlama(program, join(folder, `${name}.jinja`)));
  });
  afterAll(() => Promise.all([...servers.values()].map((server) => server.stop())));

  async function faultsIn(request: object): Promise<string[]> {
    const faults = [];
    for (const [name, server] of servers) {
      const fault = await server.faultIn(request);
      if (fault) faults.push(`${name}: ${fault}`);
    }
    return faults;
  }

  it('refuses two user messages in a row', async () => {
    const messages = ['One', 'Two'].map((content) => ({ role: 'user', content }));
    expect(await faultsIn({ messages })).toContainEqual(expect.stringMatching(/^mistralai.*alternate/));
  });

  it('refuses a photo and a PDF for a model that reads only text, and takes the request without them', async () => {
    const [server] = servers.values();
    const statuses: number[] = [];
    // The model has no weights, so only a refusal is the server's own.
    rig.model.otherwise = async (request, response) => {
      const reply = await fetch(`${server?.url}/apply-template`, { method: 'POST', body: JSON.stringify(request) });
      statuses.push(reply.status);
      if (reply.ok) return says('I cannot see them.');
      return void response.writeHead(reply.status, { 'content-type': 'application/json' }).end(await reply.text());
    };
    await rig.deploy({ agent: agent('Desk'), attachments: { types: ['image/png', 'application/pdf'] } });
    const chat = await rig.chat();
    const files = await Promise.all(
      [png(), PDF].map((bytes) => rig.engine.files.upload(chat.user, chat.id, uploadOf(bytes))),
    );
    await rig.engine.sessions.send(chat.user, chat.id, {
      text: 'Look',
      fileIds: files.map(({ id }) => id).toReversed(),
    });
    expect([await (await chat.settled()).replies(), statuses]).toEqual([['I cannot see them.'], [400, 500, 200]]);
  });

  it.each(SITUATIONS)('takes every request of $name', async (situation) => {
    await expectToPlay(situation, new Stage(rig));
    for (const request of rig.model.requests) expect(await faultsIn(request)).toEqual([]);
  });
});
