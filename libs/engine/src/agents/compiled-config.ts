import type { Settings } from '@app/config';
import { selfTest } from '../sdk/self-test.js';
import { checkCallables, checkGraph } from './check-graph.js';
import { checkNotify } from './check-notify.js';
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

/** Rejects with a `ConfigError` that names the first mistake. */
export async function compileWith(builtInsOf: BuiltInsOf, settings: Settings): Promise<CompiledConfig> {
  await selfTest();
  const graph = new Graph(settings, builtInsOf);
  const close = (): Promise<void> => graph.mcp.close();
  try {
    graph.explore();
    const warnings = [...checkGraph(graph, settings), ...endpointWarnings(settings), ...checkNotify(settings)];
    const policy = new Policy(settings, graph);
    // Names that could be a server's are checked when it first answers, now or later. Until they fit, it counts as down.
    await graph.mcp.open((tools, isFirst) =>
      graph.setMcpTools(tools, () => {
        if (!isFirst) return checkCallables(graph);
        checkGraph(graph, settings);
        policy.check();
      }),
    );
    return { settings, graph, policy, warnings: [...warnings, ...policy.doubts()], close };
  } catch (error) {
    await close();
    throw error;
  }
}
