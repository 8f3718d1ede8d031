import { setTraceProcessors, setTracingDisabled } from '@openai/agents';
import type { Settings } from '@app/config';
import { Policy } from '../gate/policy.js';
import { endpointWarnings } from '../models/endpoints.js';
import { selfTest } from '../sdk/self-test.js';
import { checkGraph } from './check-graph.js';
import { Graph } from './graph.js';

/** A config, with its agents found and its rules compiled. It needs no database. */
export interface Blueprint {
  settings: Settings;
  graph: Graph;
  policy: Policy;
  warnings: string[];
  close(): Promise<void>;
}

/** Rejects with a `ConfigError` that names the first mistake. */
export async function drawBlueprint(settings: Settings): Promise<Blueprint> {
  // Importing the SDK installs an exporter that sends conversations to OpenAI.
  setTraceProcessors([]);
  setTracingDisabled(true);
  await selfTest();
  const graph = new Graph(settings);
  const close = (): Promise<void> => graph.mcp.close();
  try {
    await graph.explore();
    const warnings = [...checkGraph(graph, settings), ...endpointWarnings(settings)];
    return { settings, graph, policy: new Policy(settings, graph), warnings, close };
  } catch (error) {
    await close();
    throw error;
  }
}
