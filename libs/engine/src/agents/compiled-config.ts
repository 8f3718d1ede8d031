import { checkAll, type Settings } from '@app/config';
import { selfTest } from '../sdk/self-test.js';
import { checkCallables, checkGraph, graphWarnings } from './check-graph.js';
import { checkNotify, notifyWarnings } from './check-notify.js';
import { endpointWarnings } from './endpoint-warnings.js';
import { type BuiltInsOf, Graph } from './graph.js';
import { Policy } from './policy/policy.js';

/** A config, with its agents found and its rules compiled. It needs no database. */
export interface CompiledConfig {
  settings: Settings;
  graph: Graph;
  policy: Policy;
  warnings: string[];
  close(): Promise<void>;
}

/** Finds the agents, and throws a `ConfigError` that lists the mistakes which show without asking an MCP server. */
export function checkedGraph(builtInsOf: BuiltInsOf, settings: Settings): Graph {
  const graph = new Graph(settings, builtInsOf);
  graph.explore();
  checkAll(
    () => checkGraph(graph, settings),
    () => new Policy(settings, graph),
    () => checkNotify(settings),
  );
  return graph;
}

/** Rejects with a `ConfigError` that lists the mistakes. */
export async function compileWith(builtInsOf: BuiltInsOf, settings: Settings): Promise<CompiledConfig> {
  await selfTest();
  const graph = checkedGraph(builtInsOf, settings);
  const close = (): Promise<void> => graph.mcp.close();
  try {
    const warnings = [...graphWarnings(graph, settings), ...endpointWarnings(settings), ...notifyWarnings(settings)];
    const policy = new Policy(settings, graph);
    // Names that could be a server's are checked when it first answers, now or later. Until they fit, it counts as down.
    await graph.mcp.open((tools, isFirst) =>
      graph.setMcpTools(tools, () => {
        if (!isFirst) return checkCallables(graph);
        checkAll(
          () => checkGraph(graph, settings),
          () => policy.check(),
        );
      }),
    );
    return { settings, graph, policy, warnings: [...warnings, ...policy.doubts()], close };
  } catch (error) {
    await close();
    throw error;
  }
}
