import { keepPreviousData, useQuery } from '@tanstack/react-query';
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

const RANGES = { hour: 'Last hour', day: '24 hours', week: '7 days', month: '30 days' };
const HOURS = { hour: 1, day: 24, week: 168, month: 720 };

/** A reviewer sees the graph alone. */
export function OverviewPage(): ReactNode {
  const { client, user } = useAccount();
  const range = useFilter(RANGES, 'day');
  const hours = HOURS[range.current];
  const graph = useGraph();
  const servers = graph.data?.mcpServers ?? [];
  const statistics = useQuery({
    queryKey: ['statistics', hours],
    queryFn: () => client.monitoring.statistics({ from: new Date(Date.now() - hours * 3_600_000).toISOString() }),
    enabled: isOperator(user),
    refetchInterval: 30_000,
    placeholderData: keepPreviousData,
  });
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
          <Loaded query={statistics}>{(data) => <Dashboard statistics={data} />}</Loaded>
        </>
      )}
      <Loaded query={graph}>
        {(data) => (
          <>
            <Panel title="Agents">
              <GraphDrawing graph={data} traffic={statistics.data?.handoffs} />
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
