import { type CompiledConfig, type Item } from '@app/engine';
import { type Fork, type NewFork, Refusal, type Snapshot } from '@app/protocol';
import { dryRun } from '../dry-runs/dry-run.js';
import type { Meter } from '../dry-runs/meter.js';
import { resultsFrom } from '../trials/results.js';
import { compareFork } from './compare.js';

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
  const { lines, usage, divergedAt, outage } = await dryRun(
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
    ...(outage ? { verdict: 'not_run', firstDifference: null } : compareFork(original, lines, divergedAt)),
    problem: outage ?? null,
    instructionsOf: [...replaced.keys()][0] ?? null,
    diverged: Boolean(divergedAt),
    usage,
  };
}
