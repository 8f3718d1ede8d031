import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useAccount } from '../../shared/auth/account.js';
import { Loaded } from '../../shared/states.js';
import { Filter, useFilter } from '../parts/filter.js';
import { Sheet } from '../parts/sheet.js';
import { isOperator } from '../parts/rights.js';
import { Dashboard } from './dashboard.js';
import { Gates } from './gates.js';
import { GraphDrawing } from './graph-drawing.js';
import { McpServers } from './mcp-servers.js';
import { Panel } from './panel.js';
import { useGraph } from '../parts/use-graph.js';
import { queryFor, RANGES } from './ranges.js';

/** A reviewer sees the graph alone. */
export function OverviewPage(): ReactNode {
  const { client, user } = useAccount();
  const range = useFilter(RANGES, 'day');
  const graph = useGraph();
  const servers = graph.data?.mcpServers ?? [];
  const statistics = useQuery({
    queryKey: ['statistics', range.current],
    queryFn: () => client.monitoring.statistics(queryFor(range.current)),
    enabled: isOperator(user),
    refetchInterval: 30_000,
    // What was read for “Today” on an earlier visit may be yesterday's.
    gcTime: 0,
  });
  const current = statistics.isError ? undefined : statistics.data;
  return (
    <Sheet title="Overview" about="What the agents can do, where people come in, and how it is going." isWide>
      {servers.length > 0 && (
        <Panel title="MCP servers">
          <McpServers servers={servers} />
        </Panel>
      )}
      {isOperator(user) && (
        <>
          <Filter state={range} />
          <Loaded query={{ data: current, error: statistics.error, refetch: statistics.refetch }}>
            {(data) => <Dashboard statistics={data} />}
          </Loaded>
        </>
      )}
      <Loaded query={graph}>
        {(data) => (
          <>
            <Panel title="Agents">
              <GraphDrawing graph={data} traffic={current?.handoffs} />
            </Panel>
            <Panel title="Gates">
              <Gates graph={data} />
            </Panel>
          </>
        )}
      </Loaded>
    </Sheet>
  );
}
