import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, inject, it } from 'vitest';
import { type Llama, startLlama, TEMPLATES } from '../support/llama.js';
import { useRig } from './rig.js';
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

  it.each(SITUATIONS)('takes every request of $name', async (situation) => {
    await expectToPlay(situation, new Stage(rig));
    for (const request of rig.model.requests) expect(await faultsIn(request)).toEqual([]);
  });
});
