import type { CallRow } from '@app/store';
import type { Outage } from '../../state/outages.js';
import type { Graph } from '../graph.js';

/** What keeps a stored call from its server. A tool that is not known may be one of a server that has never answered. */
export async function outageFor(graph: Graph, call: CallRow): Promise<Outage | undefined> {
  if (call.kind !== 'tool') return undefined;
  const callable = graph.find(call);
  if (callable) return callable.kind === 'tool' ? callable.mcp?.link.outage() : undefined;
  const unlisted = graph.mcp.unlistedOf(graph.agent(call.agent));
  return unlisted && ((await unlisted.outage()) ?? outageFor(graph, call));
}
