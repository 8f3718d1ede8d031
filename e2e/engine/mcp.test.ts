import { existsSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { MCPServerStdio, MCPServerStreamableHttp } from '@openai/agents';
import { describe, expect, it, onTestFinished } from 'vitest';
import { scratchFolder } from '../support/database.js';
import { all, calls, says } from '../support/fake-model.js';
import { serveOnLoopback } from '../support/loopback.js';
import { useRig } from './rig.js';
import { agent } from './shop.js';

const rig = useRig();

describe('the official filesystem server, over stdio', () => {
  const program = createRequire(import.meta.url).resolve('@modelcontextprotocol/server-filesystem/dist/index.js');

  async function files(mcp: object) {
    const folder = await scratchFolder();
    writeFileSync(join(folder, 'in.txt'), 'the contents');
    const config = () => ({
      agent: agent('Files', {
        mcpServers: [
          new MCPServerStdio({
            name: 'files',
            command: process.execPath,
            args: [program, folder],
            clientSessionTimeoutSeconds: 60,
          }),
        ],
      }),
      ...mcp,
    });
    const out = join(folder, 'out.txt');
    rig.model.will(
      all(
        calls('read_text_file', { path: join(folder, 'in.txt') }),
        calls('write_file', { path: out, content: 'new' }),
        calls('write_file', { path: 7 }),
      ),
      says('Done.'),
    );
    return { config, out, chat: await rig.start(config()) };
  }

  it('has every call reviewed, whatever its annotations say', async () => {
    const { chat } = await files({});
    expect((await chat.cards()).map(({ tool }) => tool)).toEqual(['read_text_file', 'write_file']);
  });

  it('reads freely once it is trusted, and writes after a restart and an approval', async () => {
    const { config, out, chat } = await files({ mcp: { files: { trusted: true } } });
    expect([await chat.outcomes(), existsSync(out)]).toEqual([['ok', null, 'invalid'], false]);
    await rig.deploy(config());
    await chat.decide('approve');
    expect([existsSync(out), rig.model.lastSeen]).toEqual([true, expect.stringContaining('the contents')]);
  });
});

describe('a server over streamable HTTP', () => {
  async function bank(onCall: () => object) {
    const tools = [{ name: 'send-money', inputSchema: { type: 'object', properties: { amount: { type: 'number' } } } }];
    const server = await serveOnLoopback((body, response, { method: verb }) => {
      if (verb !== 'POST') return response.writeHead(405).end();
      const { id, method, params } = JSON.parse(body);
      if (id === undefined) return response.writeHead(202).end();
      const results: Record<string, () => object> = {
        initialize: () => ({
          protocolVersion: params.protocolVersion,
          capabilities: { tools: {} },
          serverInfo: { name: 'bank', version: '1' },
        }),
        'tools/list': () => ({ tools }),
        'tools/call': onCall,
      };
      const answer = results[method] ? { result: results[method]() } : { error: { code: -32601, message: 'Unknown.' } };
      return response
        .writeHead(200, { 'content-type': 'application/json' })
        .end(JSON.stringify({ jsonrpc: '2.0', id, ...answer }));
    });
    onTestFinished(() => server.close());
    return {
      agent: agent('Bank', { mcpServers: [new MCPServerStreamableHttp({ name: 'bank', url: server.url })] }),
      mcp: { bank: { trusted: true } },
    };
  }

  it('needs review for a tool without annotations, even when trusted, unless a rule names it', async () => {
    const config = await bank(() => ({ content: [{ type: 'text', text: 'sent' }] }));
    rig.model.will(all(calls('send_money', { amount: 1 }), calls('send_money', { amount: 100 })));
    const chat = await rig.start({
      ...config,
      policy: [{ name: 'small', tool: 'send_money', when: 'args.amount < 5', action: 'allow' }],
    });
    expect(await chat.outcomes()).toEqual(['ok', null]);
  });

  it('gives an unknown outcome when the connection drops in a write, and sends it once', async () => {
    let sent = 0;
    rig.model.will(calls('send_money', { amount: 100 }));
    const chat = await rig.start(
      await bank(() => {
        sent += 1;
        throw new Error('Drop the connection.');
      }),
    );
    await chat.decide('approve');
    expect([(await chat.card()).kind, sent]).toEqual(['unknown_outcome', 1]);
  });
});
