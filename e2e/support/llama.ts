import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { freePort } from './loopback.js';
import { tinyModel } from './tiny-model.js';

/** By their names in llama.cpp's `models/templates`. */
export const TEMPLATES = [
  'Mistral-Small-3.2-24B-Instruct-2506',
  'mistralai-Mistral-Nemo-Instruct-2407',
  'mistralai-Ministral-3-14B-Reasoning-2512',
  'meta-llama-Llama-3.3-70B-Instruct',
  'Qwen3.5-4B',
  'openai-gpt-oss-120b',
  'google-gemma-4-31B-it',
];

export interface Llama {
  url: string;
  /** Why the server, or the model's chat template, refuses this Chat Completions request. */
  faultIn(request: object): Promise<string | undefined>;
  stop(): Promise<void>;
}

/** The real llama-server on loopback, with a real model's chat template and no real weights. */
export async function startLlama(program: string, templateFile: string): Promise<Llama> {
  const folder = await mkdtemp(join(tmpdir(), 'countersign-llama-'));
  const [model, port] = [join(folder, 'tiny.gguf'), await freePort()];
  await writeFile(model, tinyModel());
  const flags = ['--jinja', '--no-warmup', '--offline', '--threads', '1', '--host', '127.0.0.1', '--port', `${port}`];
  const server = spawn(program, ['--model', model, '--chat-template-file', templateFile, ...flags], {
    stdio: ['ignore', 'ignore', 'pipe'],
  });
  let log = '';
  server.stderr.on('data', (text) => (log = (log + text).slice(-2000)));
  const closed = once(server, 'close');
  const url = `http://127.0.0.1:${port}`;

  for (;;) {
    const [health] = await Promise.allSettled([fetch(`${url}/health`)]);
    if (health.status === 'fulfilled' && health.value.ok) break;
    if (server.exitCode !== null || server.signalCode) throw new Error(`llama-server ended:\n${log}`);
    await sleep(20);
  }
  return {
    url,
    async faultIn(request) {
      const response = await fetch(`${url}/apply-template`, { method: 'POST', body: JSON.stringify(request) });
      const body = await response.text();
      return response.ok ? undefined : body;
    },
    async stop() {
      server.kill('SIGKILL');
      await closed;
      await rm(folder, { recursive: true });
    },
  };
}
