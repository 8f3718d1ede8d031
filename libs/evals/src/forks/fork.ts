import { type CompiledConfig, isSameJson, type Item } from '@app/engine';
import { type Fork, type Line, type NewFork, Refusal, type Snapshot } from '@app/protocol';
import { dryRun } from '../dry-runs/dry-run.js';
import type { Meter } from '../dry-runs/meter.js';
import { resultsFrom } from '../trials/results.js';

/** What an agent did. The customer's words are what a fork was given, and an output follows from its call. */
function gistOf(line: Line | undefined): unknown {
  if (line?.type === 'call') return [line.tool, line.arguments, line.outcome];
  return line?.type === 'assistant' ? line.text : line?.type === 'failure' ? [line.code] : line?.type;
}

function firstDifferenceOf(original: Line[], fork: Line[]): number | null {
  const indexes = Array.from({ length: Math.max(original.length, fork.length) }, (_, index) => index);
  return indexes.find((index) => !isSameJson(gistOf(original[index]), gistOf(fork[index]))) ?? null;
}

/** Plays the rest of a snapshot's run again, with what is given in the place of what was. */
export async function runFork(
  compiled: CompiledConfig,
  snapshot: Snapshot,
  { message, instructions, agent = snapshot.agent, model }: Omit<NewFork, 'seq'>,
  { lessons, meter }: { lessons: Map<string, string[]>; meter?: Meter },
): Promise<Fork> {
  const { graph } = compiled;
  const instructed = graph.agent(agent)?.name;
  if (instructions !== undefined && !instructed)
    throw new Refusal('invalid', 'agent: there is no such agent.', { field: 'agent' });
  const script = {
    ...snapshot,
    agent: (graph.agent(snapshot.agent) ?? graph.entryOf(snapshot)).name,
    history: snapshot.history as Item[],
    messages: message ? [message] : snapshot.messages,
    resultOf: resultsFrom([...snapshot.original, ...snapshot.elsewhere]),
  };
  const replaced = new Map(instructions !== undefined && instructed ? [[instructed, instructions]] : []);
  const { lines, usage, divergedAt } = await dryRun(
    compiled,
    script,
    { model, instructions: replaced, lessons },
    meter,
  );
  const { seq, original } = snapshot;
  return {
    seq,
    original,
    fork: lines,
    firstDifference: firstDifferenceOf(original, lines),
    diverged: Boolean(divergedAt),
    usage,
  };
}
