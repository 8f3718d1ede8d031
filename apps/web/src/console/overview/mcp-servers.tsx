import type { ReactNode } from 'react';
import { listOf, type McpServerState } from '@app/protocol';
import { Time } from '../../shared/time.js';
import { Badge } from '../parts/badge.js';

function toolsOf({ status, tools }: McpServerState): string {
  if (tools === null) return 'Its tools are not known yet, so none is offered.';
  const count = tools === 1 ? '1 tool' : `${tools} tools`;
  return status === 'up' ? `${count}.` : `It last listed ${count}. Approved calls wait until it is back.`;
}

export function McpServers({ servers }: { servers: McpServerState[] }): ReactNode {
  return (
    <dl className="gates">
      {servers.map((server, index) => (
        <div key={index}>
          <dt>
            <code>{server.name}</code>
            <p className="quiet">{listOf(server.agents)}</p>
          </dt>
          <dd className="stack tight">
            <p>
              <Badge label={server.status === 'up' ? ['Up', 'good'] : ['Down', 'bad']} />{' '}
              <span className="quiet">
                since <Time at={server.since} />
              </span>
            </p>
            {server.problem && <p dir="auto">{server.problem}.</p>}
            <p className="quiet">{toolsOf(server)}</p>
          </dd>
        </div>
      ))}
    </dl>
  );
}
