import Table from 'cli-table3';
import type { Client } from '@app/client';
import { lessonsIn, readText, runFork } from '@app/evals';
import { type Fork, type Line, type NewFork, Refusal } from '@app/protocol';
import { withCompiledConfig } from '../compiled-config.js';
import { eventsOf } from '../list.js';
import { Mistake } from '../mistake.js';
import type { RemoteOptions } from '../options.js';
import { asText, printJson, printLine, shorten, spent } from '../print.js';
import { withClient } from '../remote.js';

interface ForkOptions extends RemoteOptions, Omit<NewFork, 'seq'> {
  at?: number;
  config?: string;
}

async function lastMessageOf(client: Client, sessionId: string): Promise<number> {
  const last = (await eventsOf(client, sessionId)).findLast(({ type }) => type === 'message.user');
  if (!last) throw new Mistake('That session has no message. Check its id.');
  return last.seq;
}

function forkHere(client: Client, sessionId: string, changes: NewFork, config: string): Promise<Fork> {
  return withCompiledConfig(config, async (compiled) => {
    const scene = await client.evals.scene(sessionId, { seq: changes.seq, fromMessage: changes.message !== undefined });
    const lessons = lessonsIn(compiled.settings.learning ? (await client.lessons.list()).items : []);
    return runFork(compiled, scene, changes, { lessons }).catch((error: unknown) => {
      throw error instanceof Refusal ? new Mistake(`${error.message} See --help.`) : error;
    });
  });
}

function wordsOf(line: Line | undefined): string {
  if (!line) return '';
  if (line.type === 'failure') return `failed: ${line.code}: ${line.message}`;
  if (line.type === 'call') return `${line.tool} ${JSON.stringify(line.arguments)} -> ${line.outcome ?? 'no result'}`;
  return `${line.type === 'user' ? 'customer' : (line.agent ?? 'assistant')}: ${line.text}`;
}

function printSideBySide({ original, fork: forked, firstDifference, diverged, usage }: Fork): void {
  const width = Math.max(20, Math.floor(((process.stdout.columns || 120) - 8) / 2));
  const style = { head: [], border: [] };
  const table = new Table({
    head: ['', 'What happened', 'The fork'],
    colWidths: [3, width, width],
    wordWrap: true,
    wrapOnWordBoundary: false,
    style,
  });
  for (let index = 0; index < Math.max(original.length, forked.length); index += 1) {
    const cells = [original[index], forked[index]].map((line) => asText(shorten(wordsOf(line), 2000)));
    table.push([index === firstDifference ? '>' : '', ...cells]);
  }
  console.log(table.toString());
  printLine(firstDifference === null ? 'The agents did the same.' : '> marks the first difference.');
  if (diverged) printLine('The fork diverged: its last call has no recorded result.');
  printLine(spent(usage));
}

export async function fork(sessionId: string, options: ForkOptions): Promise<void> {
  const { at, config, message, agent, model } = options;
  const instructions = options.instructions === undefined ? undefined : await readText(options.instructions);
  const result = await withClient(options, async (client) => {
    const changes = { seq: at ?? (await lastMessageOf(client, sessionId)), message, instructions, agent, model };
    return config ? forkHere(client, sessionId, changes, config) : client.evals.fork(sessionId, changes);
  });
  if (options.json) printJson(result);
  else printSideBySide(result);
}
