import Table from 'cli-table3';
import type { Client } from '@app/client';
import { lessonsIn, readText, runFork } from '@app/evals';
import { type CallLine, type Fork, type Line, type NewFork, Refusal } from '@app/protocol';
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

function forkHere(
  client: Client,
  sessionId: string,
  changes: NewFork,
  config: string,
): Promise<[Fork, currency: string]> {
  return withCompiledConfig(config, async (compiled) => {
    const scene = await client.evals.scene(sessionId, { seq: changes.seq, fromMessage: changes.message !== undefined });
    const lessons = lessonsIn(compiled.settings.learning ? (await client.lessons.list()).items : []);
    const result = await runFork(compiled, scene, changes, { lessons }).catch((error: unknown) => {
      throw error instanceof Refusal ? new Mistake(`${error.message} See --help.`) : error;
    });
    return [result, compiled.settings.currency];
  });
}

function callOf({ tool, arguments: args, editedTo, outcome, replayed }: CallLine): string {
  const edit = editedTo ? `, edited to ${JSON.stringify(editedTo)}` : '';
  const origin = replayed ? ' (replayed)' : replayed === false && outcome ? ' (simulated)' : '';
  return `${tool} ${JSON.stringify(args)}${edit} -> ${outcome ?? 'no result'}${origin}`;
}

function verdictOf({ verdict, problem, diverged }: Fork): string {
  switch (verdict) {
    case 'same':
      return 'The agents did the same.';
    case 'same_so_far':
      return 'The agents agree up to a call that has no result in the session. Nothing after it can be compared.';
    case 'different':
      return `> marks the first difference.${diverged ? ' The fork diverged: its last call has no recorded result.' : ''}`;
    case 'not_run':
      return `The fork could not be run. ${problem}`;
  }
}

function wordsOf(line: Line | undefined): string {
  if (!line) return '';
  if (line.type === 'failure') return `failed: ${line.code}: ${line.message}`;
  if (line.type === 'call') return callOf(line);
  return `${line.type === 'user' ? 'customer' : (line.agent ?? 'assistant')}: ${line.text}`;
}

function printSideBySide(result: Fork, currency: string): void {
  const { original, fork: forked, firstDifference, instructionsOf, usage } = result;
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
  if (instructionsOf) printLine(`The instructions of ${instructionsOf} were replaced.`);
  printLine(verdictOf(result));
  printLine(spent(usage, currency));
}

export async function fork(sessionId: string, options: ForkOptions): Promise<void> {
  const { at, config, message, agent, model } = options;
  const instructions = options.instructions === undefined ? undefined : await readText(options.instructions);
  const [result, currency] = await withClient(options, async (client): Promise<[Fork, string]> => {
    const changes = { seq: at ?? (await lastMessageOf(client, sessionId)), message, instructions, agent, model };
    if (config) return forkHere(client, sessionId, changes, config);
    return [await client.evals.fork(sessionId, changes), (await client.site()).pricing.currency];
  });
  if (options.json) printJson(result);
  else printSideBySide(result, currency);
  if (result.verdict === 'not_run') process.exitCode = 1;
}
