import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { MCPServerStdio, MCPServerStreamableHttp } from '@openai/agents';
import { expect, onTestFinished } from 'vitest';
import { scratchFolder } from './database.js';
import { freePort } from './loopback.js';

const PROGRAM = fileURLToPath(new URL('mcp-server.mjs', import.meta.url));

/** `sessions` and `stateless` are Streamable HTTP, as the protocol had it in 2025 and has it since. */
export type Transport = 'stdio' | 'sessions' | 'stateless';

function isAlive(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}

/** A real MCP server in a process of its own. It is down until `start`. */
export class Bank {
  private constructor(
    readonly transport: Transport,
    private readonly folder: string,
    readonly port: number,
  ) {}

  static async on(transport: Transport): Promise<Bank> {
    const bank = new Bank(transport, await scratchFolder(), await freePort());
    bank.set('ledger', 'broken');
    if (transport !== 'stdio') onTestFinished(() => bank.kill());
    return bank;
  }

  /** The SDK's object for it, as a config would make one. */
  client({ query = '', ...more }: { query?: string; [option: string]: unknown } = {}) {
    const options = { name: 'bank', clientSessionTimeoutSeconds: 60, ...more };
    return this.transport === 'stdio'
      ? new MCPServerStdio({ ...options, command: process.execPath, args: [PROGRAM, this.folder] })
      : new MCPServerStreamableHttp({ ...options, url: `http://127.0.0.1:${this.port}/mcp${query}` });
  }

  set(...flags: string[]): this {
    for (const flag of flags) writeFileSync(join(this.folder, flag), '');
    return this;
  }

  /** Over stdio this only lets it start, which is then up to its client. */
  async start(): Promise<this> {
    rmSync(join(this.folder, 'broken'), { force: true });
    if (this.transport === 'stdio') return this;
    const args = [PROGRAM, this.folder, this.transport, String(this.port)];
    await once(spawn(process.execPath, args, { stdio: ['ignore', 'pipe', 'inherit'] }).stdout, 'data');
    return this;
  }

  async kill(): Promise<void> {
    const pids = this.alive;
    for (const pid of pids) process.kill(pid, 'SIGKILL');
    await expect.poll(() => pids.filter(isAlive), { interval: 5 }).toEqual([]);
  }

  /** Kills it, and keeps it from starting. */
  stop(): Promise<void> {
    return this.set('broken').kill();
  }

  get started(): number[] {
    return this.ledger.filter((line) => line.startsWith('start')).map((line) => Number(line.split(' ')[1]));
  }

  get alive(): number[] {
    return this.started.filter(isAlive);
  }

  /** The tools that it has entered, and the calls that it was told to abort. */
  get did(): string[] {
    return this.ledger.filter((line) => line && !line.startsWith('start'));
  }

  private get ledger(): string[] {
    return readFileSync(join(this.folder, 'ledger'), 'utf8').split('\n');
  }
}
