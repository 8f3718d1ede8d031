import { type Move, workflowOf } from '@app/config';
import type { OpenWorkflow } from '@app/protocol';
import type { Graph } from '../../agents/graph.js';

/** What today's code for a workflow does after the steps on its record. Renamed tools are followed. */
export function nextMoveOf(graph: Graph, { workflow: name, start, rounds }: OpenWorkflow): Promise<Move> {
  const workflow = workflowOf(graph.agent(name));
  if (!workflow) return Promise.resolve({ type: 'changed', problem: 'It is no longer a workflow.' });
  const known = graph.callables.filter(({ agent }) => agent === graph.agent(name)).map((callable) => callable.name);
  const renamed = (step: string): string =>
    known.includes(step) ? step : (known.find((one) => graph.formerNames(one).includes(step)) ?? step);
  return workflow.next(
    start,
    rounds.map((round) => round.map((record) => ({ ...record, step: renamed(record.step) }))),
  );
}
